"""From a pair to a relation. The model proposes, and rules keep it from losing a true fact."""

from typing import NamedTuple

import numpy as np

from memories.engines.base import Relation
from memories.engines.local.judging.features import describe_pair, is_worth_weighing, likeness_of_differences
from memories.engines.local.judging.network import load_network
from memories.engines.local.judging.pair import Pair, unmatched

# The chance of a replacement from which it is carried out, and from which an operator is asked.
SURE, DOUBTFUL = 0.6, 0.42
_SAME_MEANING = 0.85
_STANCES = ("change", "ended", "former", "unstarted", "underway", "done", "failed", "broken", "mended", "plan")


class Verdict(NamedTuple):
    relation: Relation
    confidence: float = 1
    by_precedent: bool = False


def weigh_pair(pair: Pair) -> Verdict | None:
    """How two firm claims of one owner stand to each other, if they do."""
    if pair.earlier.content.casefold() == pair.later.content.casefold():
        return Verdict(Relation.DUPLICATE)
    if not is_worth_weighing(pair):
        return None
    features = np.array(list(describe_pair(pair).values()), dtype=np.float32)
    return decide(pair, load_network().chances(features))


def decide(pair: Pair, chances: dict[str, float]) -> Verdict | None:
    alike = chances["duplicate"] + chances["refines"]
    if alike >= 0.5 and adds_nothing(pair):
        return Verdict(Relation.DUPLICATE, alike)
    if alike >= SURE and _only_adds(pair):
        return Verdict(Relation.REFINES, alike)
    replaces = chances["replaces"]
    if pair.dimension:
        return Verdict(Relation.COEXISTS) if pair.shared and _has_rivals(pair) else None
    if replaces >= DOUBTFUL and (pair.turns_apart != 0 or "correction" in pair.cues):
        return Verdict(Relation.REPLACES if replaces >= SURE else Relation.UNSURE, replaces)
    if chances["coexists"] >= SURE and pair.cosine >= 0.85 and _has_rivals(pair):
        return Verdict(Relation.COEXISTS, chances["coexists"])
    return None


def adds_nothing(pair: Pair) -> bool:
    """Whether the later claim can be dropped with nothing lost."""
    if pair.added_values or _disagree(pair):
        return False
    if not pair.only_new:
        return True
    if pair.is_bilingual:
        return likeness_of_differences(pair) >= _SAME_MEANING - 0.05
    if unmatched(pair.new.names, pair.old):
        return False
    if pair.common_attributes and not set(pair.only_new) & set().union(*pair.new.attributes.values()):
        return len(pair.only_new) == 1
    return likeness_of_differences(pair) >= _SAME_MEANING + 0.05


def _only_adds(pair: Pair) -> bool:
    """Whether the earlier claim can be dropped with nothing lost."""
    old, new = pair.old, pair.new
    if pair.only_old or pair.lost_values or _disagree(pair) or not old.words:
        return False
    # "Likes coffee" outlives "likes coffee shops", and "does not eat meat" outlives "does not eat red meat".
    return not old.negated and not new.has("addition", "once") and old.topic == new.topic and len(pair.only_new) <= 4


def _disagree(pair: Pair) -> bool:
    old, new = pair.old, pair.new
    return (
        pair.flips
        or bool(pair.dimension or _has_rivals(pair) or new.former - old.former)
        or any(
            old.has(stance) != new.has(stance)
            for stance in _STANCES
            if stance != "change" or not pair.common_attributes
        )
    )


def _has_rivals(pair: Pair) -> bool:
    return bool(pair.rival_values or pair.rival_attributes or pair.rival_classes)
