"""From a pair to a relation. Its structure says what is possible, and the learned model what is likely."""

from typing import NamedTuple

from memories.engines.base import Relation
from memories.engines.local.judging.features import describe_pair
from memories.engines.local.judging.grounds import Ground, find_bar, find_ground, is_announced
from memories.engines.local.judging.network import load_network
from memories.engines.local.judging.pair import Pair
from memories.engines.local.judging.sameness import adds_nothing, only_adds

# The chance of a replacement from which it is carried out, and from which an operator is asked.
SURE, DOUBTFUL = 0.6, 0.45
_LOOK_ALIKE = 0.85


class Verdict(NamedTuple):
    relation: Relation
    confidence: float = 1
    by_precedent: bool = False


def weigh_pair(pair: Pair) -> Verdict | None:
    """How two firm claims of one owner stand to each other, if they do."""
    if pair.earlier.content.casefold() == pair.later.content.casefold():
        return Verdict(Relation.DUPLICATE)
    return decide(pair, load_network().chances(describe_pair(pair))) if is_worth_weighing(pair) else None


def is_worth_weighing(pair: Pair) -> bool:
    """Most neighbours stop here."""
    return bool(find_ground(pair)) or adds_nothing(pair) or only_adds(pair)


def decide(pair: Pair, chances: dict[str, float]) -> Verdict | None:
    if chances["same"] >= 0.5 and adds_nothing(pair):
        return Verdict(Relation.DUPLICATE, chances["same"])
    if chances["same"] >= SURE and only_adds(pair):
        return Verdict(Relation.REFINES, chances["same"])
    ground, replaces = find_ground(pair), chances["replaces"]
    may_replace = ground and not find_bar(pair) and (pair.turns_apart != 0 or "correction" in pair.cues)
    if may_replace and replaces >= DOUBTFUL:
        # Across languages, two names may be one name translated.
        is_blind = pair.is_bilingual and ground in (Ground.ATTRIBUTE, Ground.REWORDED) and not is_announced(pair)
        return Verdict(Relation.REPLACES if replaces >= SURE and not is_blind else Relation.UNSURE, replaces)
    if pair.has_rivals and pair.links and (pair.dimension or pair.cosine >= _LOOK_ALIKE) and pair.turns_apart != 0:
        return Verdict(Relation.COEXISTS)
    return None
