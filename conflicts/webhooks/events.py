"""Queueing deliveries, in the transaction that saves what they tell of."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from conflicts.models import Conflict, Delivery, ErasureRequest, Event, Pending, Webhook
from memories.models import Link, Owned, Person


def announce(person: Person, added: Iterable[Owned]) -> None:
    """Tell the space's webhooks of the rows that were just added. The caller holds the user's scope."""
    if not (events := list(_events(added))):
        return
    # Locked, or a webhook deleted at this moment would fail the user's write.
    webhooks = Webhook.objects.raw(
        "SELECT id, events FROM conflicts_webhook WHERE space_id = %s AND enabled FOR KEY SHARE", [person.space_id]
    )
    Delivery.objects.of(person).bulk_create(
        Delivery(person=person, space_id=person.space_id, webhook=webhook, event=event, ids=ids)
        for webhook in webhooks
        for event, ids in events
        if event in webhook.events
    )


def _events(added: Iterable[Owned]) -> Iterator[tuple[Event, dict[str, Any]]]:
    successors = defaultdict(list)
    for row in added:
        if isinstance(row, Conflict) and row.open:
            yield Event.CONFLICT_OPENED, {"conflict": str(row.pk), "old": str(row.old_id), "new": str(row.new_id)}
        elif isinstance(row, Pending) and row.status == Pending.Status.WAITING:
            yield Event.ITEM_PENDING, {"pending": str(row.pk)}
        elif isinstance(row, ErasureRequest):
            yield Event.ERASURE_REQUESTED, {"erasure": str(row.pk)}
        elif isinstance(row, Link):
            successors[str(row.old_id)].append(str(row.new_id))
    for old, new in successors.items():
        yield Event.MEMORY_SUPERSEDED, {"memory": old, "successors": new}
