"""Acting on an engine's finding that two memories are, or look like, rivals."""

from datetime import datetime

from conflicts.models import Conflict
from conflicts.proposals import Entry
from memories.engines.base import Judgement, Relation
from memories.models import Link, Memory
from memories.scope import person_scope
from memories.store import Changes
from memories.succession import supersede


def record_rivalry(
    changes: Changes,
    arrived: Entry[Memory],
    stored: Entry[Memory],
    judgement: Judgement,
    *,
    judge: str,
    at: datetime | None = None,
) -> Conflict:
    """Log the conflict and carry out its verdict. `at` is when the winner was said again, if it is a repeat."""
    # Later means later said, not later received.
    is_late = arrived.row.said_at < stored.row.said_at
    old, new = (arrived, stored) if is_late else (stored, arrived)
    verdict = _verdict(judgement.relation, old.row, new.row)
    conflict = Conflict(
        old=old.row,
        new=new.row,
        verdict=verdict,
        engine_verdict=verdict,
        judge=judge,
        engine=judge,
        reason=judgement.reason,
        dimension=judgement.dimension,
        open=verdict == Conflict.Verdict.UNSURE,
    )
    changes.add(conflict)
    if verdict == Conflict.Verdict.COEXIST:
        for memory in (old.row, new.row):
            if not memory.dimension:
                changes.update(memory, dimension=judgement.dimension)
    elif verdict == Conflict.Verdict.KEEP_OLD:
        supersede(changes, old=new.row, new=old.row, kind=Link.Kind.OVERRULE, decision_id=conflict.pk)
    elif verdict == Conflict.Verdict.SUPERSEDE:
        refines = judgement.relation == Relation.REFINES
        kind = Link.Kind.REFINE if refines else Link.Kind.CHANGE
        supersede(changes, old=old.row, new=new.row, kind=kind, decision_id=conflict.pk, at=at or new.row.stated_at)
        if refines:
            new.cite(changes, old.quotes)
            changes.update(new.row, importance=max(old.row.importance, new.row.importance))
        elif is_late and not new.row._state.adding:
            _fit_into_history(changes, old.row, successor=new.row)
    return conflict


def _verdict(relation: Relation, old: Memory, new: Memory) -> Conflict.Verdict:
    if relation in (Relation.COEXISTS, Relation.UNSURE):
        return Conflict.Verdict.COEXIST if relation == Relation.COEXISTS else Conflict.Verdict.UNSURE
    outranked = old.affirmed_at > new.affirmed_at  # a person vouched for the old one after the new one was said
    if (new if outranked else old).compound or (outranked and relation == Relation.REFINES):
        return Conflict.Verdict.UNSURE  # replacing either would lose something true
    return Conflict.Verdict.KEEP_OLD if outranked else Conflict.Verdict.SUPERSEDE


def _fit_into_history(changes: Changes, late: Memory, *, successor: Memory) -> None:
    """A late arrival held between the versions said before and after it, so that `as_of` finds one at any date."""
    with person_scope(changes.person):
        links = Link.objects.of(changes.person).filter(kind=Link.Kind.CHANGE).select_related("old")
        newer, versions = [successor], []
        while newer := [link.old for link in links.filter(new__in=newer)]:
            versions += newer
            newer = [version for version in newer if version.stated_at > late.stated_at]
    for version in versions:
        if late.valid_until and late.stated_at < version.stated_at < late.valid_until:
            changes.update(late, valid_until=version.stated_at)
        elif version.valid_until and version.stated_at <= late.stated_at < version.valid_until:
            changes.update(version, valid_until=late.stated_at)
