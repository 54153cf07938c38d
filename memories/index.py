"""Finding a user's memories by meaning."""

from uuid import UUID

from memories.embedding.nearest import nearest
from memories.models import Memory, Person


def neighbour_ids(person: Person, memory: Memory) -> list[UUID]:
    """The active and archived memories that `memory` must be compared with. The caller holds the user's scope."""
    live = Memory.objects.of(person).exclude(status=Memory.Status.SUPERSEDED)
    found = nearest(memory.vector, dict(live.values_list("id", "vector")), limit=10)
    found += live.filter(content=memory.content).values_list("id", flat=True)
    if memory.attribute:
        found += live.filter(attribute=memory.attribute).order_by("-id").values_list("id", flat=True)[:6]
    return found
