"""From a pair to a relation. Its structure says what is possible, and the learned model what is likely."""

from typing import NamedTuple

from memories.engines.base import Relation
from memories.engines.local.judging.features import describe_pair
from memories.engines.local.judging.grounds import Ground, Grounds, is_plain_change, read_grounds
from memories.engines.local.judging.network import load_network
from memories.engines.local.judging.pair import Pair
from memories.engines.local.judging.remarks import chance_of_remark

# The chance of a replacement from which it is carried out, and from which an operator is asked.
SURE, DOUBTFUL = 0.6, 0.45
_LOOK_ALIKE = 0.85
_REMARK, _PLAIN_REMARK = 0.5, 0.95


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
    is_word_for_word = not (pair.only_old or pair.only_new) and pair.cosine >= _LOOK_ALIKE
    if grounds.adds_nothing and (is_word_for_word or chances["same"] >= DOUBTFUL):
        return Verdict(Relation.DUPLICATE, chances["same"])
    if grounds.only_adds and chances["same"] >= SURE and chance_of_remark(pair) < _REMARK:
        return Verdict(Relation.REFINES, chances["same"])
    if _is_small_talk(pair, grounds):
        return None
    replaces = 1 if is_plain_change(pair, grounds.ground) else chances["replaces"]
    may_replace = grounds.ground and not grounds.bar and (pair.turns_apart != 0 or "correction" in pair.cues)
    if may_replace and replaces >= DOUBTFUL:
        is_sure = replaces >= SURE and not _needs_a_person(pair, grounds)
        return Verdict(Relation.REPLACES if is_sure else Relation.UNSURE, replaces)
    if pair.has_rivals and pair.links and (pair.dimension or pair.cosine >= _LOOK_ALIKE) and pair.turns_apart != 0:
        return Verdict(Relation.COEXISTS)
    return None


def _is_small_talk(pair: Pair, grounds: Grounds) -> bool:
    has_figures = pair.has_rivals and not (pair.old.dated and pair.new.dated) and not pair.rival_classes
    if (
        has_figures
        or is_plain_change(pair, grounds.ground)
        or (pair.flips and "like" in pair.old.words and not pair.only_old)
    ):
        return False
    return chance_of_remark(pair) >= (_PLAIN_REMARK if pair.new.has("ended", "dislike") else _REMARK)


def _needs_a_person(pair: Pair, grounds: Grounds) -> bool:
    """With no word of change, a foreign name may be a translation, and a second job title a second job."""
    if pair.is_announced or pair.rival_values or pair.rival_classes or pair.new.has("fresh"):
        return False
    if pair.is_bilingual:
        return grounds.ground in (Ground.ATTRIBUTE, Ground.REWORDED)
    return pair.rival_attributes == {"job"} and not (pair.old.topic and pair.old.topic == pair.new.topic)
