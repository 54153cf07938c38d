"""Erasing for good."""

from uuid import UUID

from django.db import connection

from conflicts.writing import write
from memories.audit import audit_person
from memories.chains import ancestor_ids
from memories.models import Memory, Person
from memories.scope import person_scope
from memories.store import Changes, get_row, locked


def erase_memory(*, person: Person, memory_id: UUID, actor: str) -> None:
    def plan(changes: Changes) -> None:
        with person_scope(person):
            for version in Memory.objects.of(person).filter(pk__in=ancestor_ids(get_row(Memory, person, memory_id))):
                changes.remove(version)
        changes.audit(actor=actor, action="erase_memory", target=memory_id)

    write(person, plan)


def erase_user(*, person: Person, actor: str) -> None:
    """Every row of theirs goes with this one. Work in flight finds them gone when it comes to save."""
    with locked(person), connection.cursor() as cursor:
        audit_person(person=person, actor=actor, action="erase_user")
        cursor.execute("DELETE FROM memories_person WHERE id = %s", [person.pk])
