"""Walking the links between a memory's versions. The caller holds a scope that shows them."""

from collections.abc import Sequence
from uuid import UUID

from django.db import connection

from memories.models import Memory, Person

_WALK = """
    WITH RECURSIVE found(id) AS (
        SELECT unnest(%(memories)s::uuid[])
        UNION SELECT link.{to} FROM memories_link link JOIN found ON link.{start} = found.id
        WHERE link.person_id = %(person)s
    ) SELECT id FROM found"""


def ancestor_ids(memory: Memory) -> set[UUID]:
    """The memory and all its earlier versions."""
    return _walk(memory.person_id, [memory.pk], start="new_id", to="old_id")


def with_ancestors(person: Person, memory_ids: Sequence[UUID]) -> set[UUID]:
    return _walk(person.pk, memory_ids, start="new_id", to="old_id")


def descendant_ids(memory: Memory) -> set[UUID]:
    """The memory and all its later versions."""
    return _walk(memory.person_id, [memory.pk], start="old_id", to="new_id")


def chain_of(memory: Memory) -> list[Memory]:
    """Every version of the memory, oldest first. The other parts of a split that it came from are not among them."""
    ids = ancestor_ids(memory) | descendant_ids(memory)
    return list(Memory.objects.beside([memory]).filter(pk__in=ids).order_by("stated_at", "id"))


def _walk(person_id: int, memory_ids: Sequence[UUID], *, start: str, to: str) -> set[UUID]:
    with connection.cursor() as cursor:
        cursor.execute(_WALK.format(start=start, to=to), {"memories": list(memory_ids), "person": person_id})
        return {row[0] for row in cursor.fetchall()}
