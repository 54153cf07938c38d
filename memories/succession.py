"""One memory taking another's place."""

from datetime import datetime
from uuid import UUID

from memories.models import Link, Memory
from memories.store import Changes


def supersede(
    changes: Changes, *, old: Memory, new: Memory, kind: Link.Kind, decision_id: UUID, at: datetime | None = None
) -> None:
    """`old` held until `at`. With no `at` it never held by itself: it was reworded, cut up or overruled."""
    changes.add(Link(old=old, new=new, kind=kind, decision_id=decision_id))
    changes.update(old, status=Memory.Status.SUPERSEDED, valid_until=max(old.stated_at, at or old.stated_at))
    if old.pinned and not new.pinned:
        changes.update(new, pinned=True)


def reinstate(changes: Changes, memory: Memory) -> None:
    """Put a memory back into recall. The caller removes its links to any successors."""
    if memory.status != Memory.Status.ACTIVE:
        changes.update(memory, status=Memory.Status.ACTIVE, valid_until=None)
    changes.update(memory, demoted=False, refreshed_at=changes.now)
