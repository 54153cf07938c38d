"""Operators' verdicts, applied to pairs of the same build."""

from collections.abc import Sequence

from memories.engines.base import Claim, Example, Relation
from memories.engines.local.judging.bars import find_bar
from memories.engines.local.judging.owners import have_one_owner
from memories.engines.local.judging.pair import Pair
from memories.engines.local.judging.verdicts import Verdict

_LIKE = 0.6
_TURNING_CUES = frozenset({"change", "correction", "ended", "addition", "now"})


def follow_precedent(pair: Pair, verdict: Verdict | None, examples: Sequence[Example]) -> Verdict | None:
    """What operators made of the pairs most like this one, or else `verdict`."""
    if not examples:
        return verdict
    differs = (pair.only_old and pair.only_new) or pair.rival_values or pair.flips or pair.old.marks != pair.new.marks
    if not differs or pair.turns_apart == 0 or (verdict and verdict.relation in (Relation.DUPLICATE, Relation.REFINES)):
        return verdict
    frame = _frame(pair)
    scored = [(_likeness(pair, frame, example), example.relation) for example in examples if example.kind == "verdict"]
    best = max((likeness for likeness, _ in scored), default=0)
    if best < _LIKE:
        return verdict
    relations = [relation for likeness, relation in scored if likeness == best]
    if verdict and verdict.relation is Relation.REPLACES and (pair.is_announced or pair.new.has("ended")):
        # The speaker said that it changed. That another claim was once false has no bearing on it, and one user's
        # second home must not stop everybody else from moving.
        needed = 2 if pair.common_attributes else 1
        is_overruled = relations.count(Relation.COEXISTS) >= needed and Relation.REPLACES not in relations
        return Verdict(Relation.COEXISTS, by_precedent=True) if is_overruled else verdict
    if len(set(relations)) == 1 and relations[0]:
        return Verdict(relations[0], by_precedent=True)
    # Operators disagreed, or distrusted the later claim: neither is ground to drop a claim unseen.
    is_at_stake = Relation.REPLACES in relations or (verdict and verdict.relation is Relation.REPLACES)
    return Verdict(Relation.UNSURE, by_precedent=True) if is_at_stake else verdict


def _frame(pair: Pair) -> frozenset[str]:
    """What both claims are about."""
    return frozenset((*pair.common_attributes, *pair.rival_classes) or pair.shared)


def _likeness(pair: Pair, frame: frozenset[str], example: Example) -> float:
    if not frame:
        return 0
    ruled = Pair(_as_claim(example.earlier, pair.earlier), _as_claim(example.text, pair.later))
    other = _frame(ruled)
    if frame.isdisjoint(other) or _difference(ruled) != _difference(pair):
        return 0
    return len(frame & other) / len(frame | other)


def _as_claim(text: str, like: Claim) -> Claim:
    return Claim(text, like.stated_at, like.vector)


def _difference(pair: Pair) -> tuple[object, ...]:
    """In what way the later claim departs from the earlier."""
    has_values = bool(pair.rival_values)
    cues = _TURNING_CUES.intersection(pair.new.tags)
    return has_values, has_values and pair.substitutions > 0, pair.flips, find_bar(pair), cues, have_one_owner(pair)
