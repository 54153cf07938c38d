from typing import Literal
from uuid import UUID

from django.urls import path
from pydantic import Field

from api.inputs import Body, Name, Note, Text
from api.operations import Call, operation, route
from api.paging import Page, Paging, list_rows
from api.views.memories import read_memory
from conflicts import decisions, pending, review
from conflicts.models import Conflict, Decision, Pending
from conflicts.records import ConflictRecord, DecisionRecord, PendingRecord, conflict_records, pending_records
from memories.models import Person
from memories.records import MemoryRecord, Record
from memories.scope import person_scope
from memories.store import get_row


class ConflictFilters(Paging):
    open: bool | None = None
    verdict: Literal["supersede", "coexist", "keep_old", "unsure"] | None = None
    judge: Name | None = None


class DecisionFilters(Paging):
    target: UUID | None = Field(None, description="The id of a conflict, pending item or memory.")


class Resolution(Body):
    keep: review.Keep
    dimension: Name = Field("", description="With `both`: what tells them apart.")
    content: Text = Field("", description="With `merged`: the text that replaces both.")
    note: Note = ""
    version: int | None = Field(None, description="The version that you saw. If it has changed, the answer is 409.")


class Confirmation(Body):
    content: Text | None = Field(None, description="A better wording.")


class Confirmed(Record):
    memory: MemoryRecord


def _read_conflict(person: Person, conflict_id: UUID) -> ConflictRecord:
    with person_scope(person):
        return conflict_records([get_row(Conflict, person, conflict_id)])[0]


@operation()
def list_conflicts(call: Call, filters: ConflictFilters) -> Page[ConflictRecord]:
    conditions = filters.model_dump(include={"open", "verdict", "judge"})
    return list_rows(call, Conflict, filters, conflict_records, **conditions)


@operation(curate=True)
def list_conflicts_of_space(call: Call, filters: ConflictFilters) -> Page[ConflictRecord]:
    return list_conflicts(call, filters)


@operation(curate=True)
def resolve_conflict(call: Call, body: Resolution, conflict_id: UUID) -> ConflictRecord:
    """Decide an open conflict, or overrule a settled one."""
    person, choice = call.known_person, body.model_dump(exclude={"version"})
    review.resolve_conflict(
        person=person, conflict_id=conflict_id, actor=call.actor, seen_version=body.version, **choice
    )
    return _read_conflict(person, conflict_id)


@operation(curate=True)
def undo_resolution(call: Call, conflict_id: UUID) -> ConflictRecord:
    """Put the conflict back as it was before the last resolve."""
    review.undo_resolution(person=call.known_person, conflict_id=conflict_id, actor=call.actor)
    return _read_conflict(call.known_person, conflict_id)


@operation()
def list_pending(call: Call, filters: Paging) -> Page[PendingRecord]:
    return list_rows(call, Pending, filters, pending_records, status=Pending.Status.WAITING)


@operation(curate=True)
def list_pending_of_space(call: Call, filters: Paging) -> Page[PendingRecord]:
    return list_pending(call, filters)


@operation()
def confirm_pending(call: Call, body: Confirmation, pending_id: UUID) -> Confirmed:
    person = call.known_person
    _, memory = pending.confirm_pending(person=person, pending_id=pending_id, content=body.content, actor=call.actor)
    return Confirmed(memory=read_memory(person, memory.pk))


@operation(status=204)
def reject_pending(call: Call, pending_id: UUID) -> None:
    """It does not return when it is said again as vaguely."""
    pending.reject_pending(person=call.known_person, pending_id=pending_id, actor=call.actor)


@operation(curate=True)
def list_decisions(call: Call, filters: DecisionFilters) -> Page[DecisionRecord]:
    """Every resolve, confirmation, rejection, split and edit."""
    return list_rows(call, Decision, filters, lambda rows: list(map(DecisionRecord.of, rows)), target_id=filters.target)


@operation(curate=True)
def undo_decision(call: Call, decision_id: UUID) -> DecisionRecord:
    """Where later changes make that impossible, the answer is 409 and names them."""
    return DecisionRecord.of(
        decisions.undo_decision(person=call.known_person, decision_id=decision_id, actor=call.actor)
    )


urlpatterns = [
    path("conflicts", route(get=list_conflicts_of_space)),
    path("pending", route(get=list_pending_of_space)),
    path("users/<str:user>/conflicts", route(get=list_conflicts)),
    path("users/<str:user>/conflicts/<uuid:conflict_id>/resolve", route(post=resolve_conflict)),
    path("users/<str:user>/conflicts/<uuid:conflict_id>/undo", route(post=undo_resolution)),
    path("users/<str:user>/pending", route(get=list_pending)),
    path("users/<str:user>/pending/<uuid:pending_id>/confirm", route(post=confirm_pending)),
    path("users/<str:user>/pending/<uuid:pending_id>/reject", route(post=reject_pending)),
    path("users/<str:user>/decisions", route(get=list_decisions)),
    path("users/<str:user>/decisions/<uuid:decision_id>/undo", route(post=undo_decision)),
]
