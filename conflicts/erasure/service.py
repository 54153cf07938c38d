"""Erasing a memory or a user. It all happens under the user's lock, so that work in flight is planned again."""

from uuid import UUID

from django.db import connection

from conflicts.erasure.messages import blank_messages, find_traces
from conflicts.erasure.tables import delete_erased, scrub_derived
from conflicts.erasure.targets import Targets
from conflicts.erasure.withholding import refresh_withholding
from memories.audit import audit_person
from memories.chains import ancestor_ids
from memories.models import Memory, Person
from memories.store import get_row, locked, raise_revision


def erase_memory(*, person: Person, memory_id: UUID, actor: str) -> None:
    """Erase the memory, its earlier versions, the words that they quote and all that repeats or rests on them."""
    with locked(person) as current:
        erase(Targets(current, ancestor_ids(get_row(Memory, current, memory_id))), actor=actor)


def erase_user(*, person: Person, actor: str) -> None:
    """Every row of theirs goes with this one. Work in flight finds them gone when it comes to save."""
    with locked(person), connection.cursor() as cursor:
        audit_person(person=person, actor=actor, action="erase_user")
        cursor.execute("DELETE FROM memories_person WHERE id = %s", [person.pk])


def erase(targets: Targets, *, actor: str) -> None:
    """The caller holds the user's lock."""
    person = targets.person
    targets.read_ahead()
    found = list(find_traces(targets))
    delete_erased(targets)
    scrub_derived(targets, blank_messages(targets, found))
    raise_revision(person, reset=True)
    refresh_withholding(person)
    # By these ids, an export from before the erasure is kept from bringing them back.
    audit_person(person=person, actor=actor, action="erase_memory", targets=targets.memory_ids | targets.pending_ids)
