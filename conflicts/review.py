"""Deciding conflicts."""

from typing import Literal
from uuid import UUID

from django.utils.translation import gettext as _

from conflicts.admission import admit
from conflicts.corrections import keep_correction
from conflicts.decisions import decide, last_decision, refuse_if_replaced, undo_decision
from conflicts.models import OPERATOR, Conflict, Decision
from conflicts.proposals import Proposal, clean_wording, draft_successor, load_entries
from memories.engines.base import Example, Relation
from memories.engines.choice import engine_for
from memories.errors import Clash, Invalid, Stale
from memories.language.secrets import mask_secrets
from memories.models import Link, Memory, Person
from memories.scope import person_scope
from memories.store import Changes, get_row
from memories.succession import reinstate, supersede

Keep = Literal["new", "old", "both", "merged"]

_VERDICTS = {
    "new": Conflict.Verdict.SUPERSEDE,
    "old": Conflict.Verdict.KEEP_OLD,
    "both": Conflict.Verdict.COEXIST,
    "merged": Conflict.Verdict.SUPERSEDE,
}
_LESSONS = {"new": Relation.REPLACES, "old": None, "both": Relation.COEXISTS}


def resolve_conflict(
    *,
    person: Person,
    conflict_id: UUID,
    keep: Keep,
    actor: str,
    dimension: str = "",
    note: str = "",
    content: str = "",
    seen_version: int | None = None,
) -> Decision:
    """Apply an operator's choice, unless the conflict changed after they saw it. `content` is the merged text."""
    if keep == "merged":
        content = clean_wording(content)
    elif content:
        raise Invalid(_("A text can be given only for a merged memory."), field="content")
    dimension = mask_secrets(dimension.strip()) if keep == "both" else ""

    def plan(changes: Changes, decision: Decision) -> None:
        conflict = get_row(Conflict, person, conflict_id)
        if seen_version not in (None, conflict.version):
            raise Stale(_("This conflict changed after you saw it."))
        old, new = _set_side_by_side(changes, conflict)
        if keep == "merged":
            _merge(changes, decision, old, new, content)
        else:
            _keep(changes, decision, old, new, keep, dimension)
        if keep != "merged" and _VERDICTS[keep] != conflict.engine_verdict:
            example = Example("verdict", new.content, old.content, _LESSONS[keep], dimension)
            keep_correction(changes, decision, example, vector=new.vector)
        changes.update(conflict, verdict=_VERDICTS[keep], judge=OPERATOR, open=False, version=conflict.version + 1)
        changes.update(conflict, dimension=dimension, note=mask_secrets(note.strip()))

    return decide(person, plan, kind=Decision.Kind.RESOLVE, target_id=conflict_id, actor=actor)[0]


def undo_resolution(*, person: Person, conflict_id: UUID, actor: str) -> Decision:
    get_row(Conflict, person, conflict_id)
    decision = last_decision(person=person, target_id=conflict_id)
    if decision is None:
        raise Clash(_("No operator has decided this conflict, so there is nothing to undo."))
    return undo_decision(person=person, decision_id=decision.pk, actor=actor)


def _set_side_by_side(changes: Changes, conflict: Conflict) -> tuple[Memory, Memory]:
    """Take back whatever was decided between the two, so that any verdict can follow."""
    with person_scope(changes.person):
        pair = conflict.old, conflict.new
        links = list(Link.objects.of(changes.person).filter(old__in=pair).select_related("old", "new"))
    refuse_if_replaced(link for link in links if link.new not in pair)
    for link in links:
        changes.remove(link)
    for memory in pair:
        reinstate(changes, memory)
        if memory.dimension == conflict.dimension:
            changes.update(memory, dimension="")
    return pair


def _keep(changes: Changes, decision: Decision, old: Memory, new: Memory, keep: Keep, dimension: str) -> None:
    if keep == "new":
        supersede(changes, old=old, new=new, kind=Link.Kind.CHANGE, decision_id=decision.pk, at=new.stated_at)
    elif keep == "old":
        supersede(changes, old=new, new=old, kind=Link.Kind.OVERRULE, decision_id=decision.pk)
    for memory in (old, new):
        if memory.status == Memory.Status.ACTIVE:
            changes.update(memory, decided_at=changes.now, dimension=dimension or memory.dimension)


def _merge(changes: Changes, decision: Decision, old: Memory, new: Memory, content: str) -> None:
    person = changes.person
    with person_scope(person):
        quotes = [quote for entry in load_entries([old, new]) for quote in entry.quotes]
    draft = draft_successor(
        person, content, new, importance=max(old.importance, new.importance), decided_at=changes.now
    )
    draft.stated_at = min(old.stated_at, new.stated_at)
    draft.compound = False  # the operator has just chosen to keep it as one
    proposal = Proposal(draft, quotes, insists=True)
    (admission,) = admit(changes, [proposal], engine=engine_for(person.space), ignored=[old.pk, new.pk])
    for memory in (old, new):
        supersede(changes, old=memory, new=admission.memory, kind=Link.Kind.MERGE, decision_id=decision.pk)
