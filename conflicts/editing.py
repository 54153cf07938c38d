"""Adding and changing memories in a caller's or an operator's own words."""

from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.utils.translation import gettext as _

from conflicts.admission import Admission, admit
from conflicts.decisions import decide
from conflicts.intake import check_time
from conflicts.models import Decision
from conflicts.proposals import Proposal, clean_wording, draft_memory, draft_successor, load_entries
from conflicts.writing import write
from memories.engines.choice import engine_for
from memories.errors import Invalid, Stale
from memories.models import Link, Memory, Person
from memories.scope import person_scope
from memories.statements import MemoryType
from memories.store import Changes, get_row
from memories.succession import supersede


def add_memory(
    *,
    person: Person,
    content: str,
    actor: str,
    type: MemoryType = "fact",
    importance: float = 0.5,
    at: datetime | None = None,
    pinned: bool = False,
) -> Admission:
    content = clean_wording(content)
    stated_at = check_time(at, person.space)
    _check_importance(importance)

    def plan(changes: Changes) -> Admission:
        draft = draft_memory(
            changes.person, content, stated_at=stated_at, type=type, importance=importance, pinned=pinned
        )
        (admission,) = admit(changes, [Proposal(draft)], engine=engine_for(person.space))
        changes.audit(actor=actor, action="add", target=admission.memory.pk)
        return admission

    return write(person, plan)


def edit_memory(
    *,
    person: Person,
    memory_id: UUID,
    actor: str,
    content: str | None = None,
    importance: float | None = None,
    pinned: bool | None = None,
    status: Literal["active", "archived"] | None = None,
) -> Memory:
    """Return the memory as it now is: after new content, its successor."""
    values = {name: value for name, value in (("importance", importance), ("pinned", pinned)) if value is not None}
    _check_importance(importance or 0)
    wording = None if content is None else clean_wording(content)

    def revise(changes: Changes, decision: Decision) -> Memory:
        memory = _reword(changes, decision, current_memory(person, memory_id), wording or "")
        _adjust(changes, memory, values, archive=status == Memory.Status.ARCHIVED)
        return memory

    def adjust(changes: Changes) -> Memory:
        memory = current_memory(person, memory_id)
        actions = _actions(memory, values, status)
        if "restore" in actions:
            memory = _restore(changes, memory)
        _adjust(changes, memory, values, archive="archive" in actions)
        for action in actions:
            changes.audit(actor=actor, action=action, target=memory_id)
        return memory

    if wording not in (None, current_memory(person, memory_id).content):
        return decide(person, revise, kind=Decision.Kind.EDIT, target_id=memory_id, actor=actor)[1]
    return write(person, adjust)


def current_memory(person: Person, memory_id: UUID) -> Memory:
    memory = get_row(Memory, person, memory_id)
    if memory.status == Memory.Status.SUPERSEDED:
        raise Stale(_("This memory has been replaced. Change its successor instead."))
    return memory


def _check_importance(importance: float) -> None:
    if not 0 <= importance <= 1:
        raise Invalid(_("Importance lies between 0 and 1."), field="importance")


def _actions(memory: Memory, values: dict[str, Any], status: str | None) -> list[str]:
    wanted = {
        "set_importance": values.get("importance", memory.importance) != memory.importance,
        "pin": values.get("pinned") is True and not memory.pinned,
        "unpin": values.get("pinned") is False and memory.pinned,
        "archive": status == Memory.Status.ARCHIVED != memory.status,
        "restore": status == Memory.Status.ACTIVE != memory.status,
    }
    return [action for action, is_wanted in wanted.items() if is_wanted]


def _adjust(changes: Changes, memory: Memory, values: dict[str, Any], *, archive: bool) -> None:
    if values:
        changes.update(memory, **values)
    if archive and memory.status == Memory.Status.ACTIVE:
        changes.update(memory, status=Memory.Status.ARCHIVED)


def _reword(changes: Changes, decision: Decision, memory: Memory, content: str) -> Memory:
    draft = draft_successor(changes.person, content, memory, decided_at=changes.now, dimension=memory.dimension)
    successor = _readmit(changes, memory, draft, insists=True)
    supersede(changes, old=memory, new=successor, kind=Link.Kind.EDIT, decision_id=decision.pk)
    return successor


def _restore(changes: Changes, memory: Memory) -> Memory:
    """It may have been said again, or contradicted, while it was away."""
    admitted = _readmit(changes, memory, memory, insists=False)
    if admitted != memory:
        supersede(changes, old=memory, new=admitted, kind=Link.Kind.MERGE, decision_id=admitted.pk)
    return admitted


def _readmit(changes: Changes, former: Memory, row: Memory, *, insists: bool) -> Memory:
    with person_scope(changes.person):
        (entry,) = load_entries([former])
    proposal = Proposal(row, entry.quotes, insists=insists)
    return admit(changes, [proposal], engine=engine_for(changes.person.space), ignored=[former.pk])[0].memory
