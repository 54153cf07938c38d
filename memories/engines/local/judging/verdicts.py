"""From a pair to a relation. Its structure says what is possible, and the learned model what is likely."""

from typing import NamedTuple

from memories.engines.base import Relation
from memories.engines.local.judging.features import describe_pair
from memories.engines.local.judging.grounds import Ground, Grounds, is_announced, is_plain_change, read_grounds
from memories.engines.local.judging.network import load_network
from memories.engines.local.judging.pair import Pair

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
    grounds = read_grounds(pair)
    return decide(pair, grounds, load_network().chances(describe_pair(pair, grounds))) if grounds else None


def decide(pair: Pair, grounds: Grounds, chances: dict[str, float]) -> Verdict | None:
    if grounds.adds_nothing and chances["same"] >= DOUBTFUL:
        return Verdict(Relation.DUPLICATE, chances["same"])
    if grounds.only_adds and chances["same"] >= SURE:
        return Verdict(Relation.REFINES, chances["same"])
    replaces = 1 if is_plain_change(pair, grounds.ground) else chances["replaces"]
    may_replace = grounds.ground and not grounds.bar and (pair.turns_apart != 0 or "correction" in pair.cues)
    if may_replace and replaces >= DOUBTFUL:
        # Across languages, two names may be one name translated.
        is_blind = pair.is_bilingual and not (
            pair.rival_values or pair.rival_classes or pair.flips or is_announced(pair)
        )
        is_sure = replaces >= SURE and not (is_blind and grounds.ground is not Ground.PROGRESS)
        return Verdict(Relation.REPLACES if is_sure else Relation.UNSURE, replaces)
    if pair.has_rivals and pair.links and (pair.dimension or pair.cosine >= _LOOK_ALIKE) and pair.turns_apart != 0:
        return Verdict(Relation.COEXISTS)
    return None
