"""Deciding pending items."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from conflicts.admission import admit
from conflicts.corrections import keep_correction
from conflicts.decisions import decide
from conflicts.models import Decision, Pending
from conflicts.proposals import Proposal, clean_wording, draft_successor, load_entries
from memories.engines.base import Example
from memories.engines.choice import engine_for
from memories.errors import Stale
from memories.language.readers import reader_for
from memories.models import Memory, Person, Space
from memories.scope import person_scope, space_scope
from memories.store import Changes, get_row


def confirmed_wording(pending: Pending) -> str:
    """The item without its hedge: what is stored if it is confirmed as it stands."""
    return reader_for(pending.content).affirm(pending.content)


def confirm_pending(
    *, person: Person, pending_id: UUID, actor: str, content: str | None = None
) -> tuple[Decision, Memory]:
    """Send the item, or a better wording of it, through the gate."""
    wording = None if content is None else clean_wording(content)

    def plan(changes: Changes, decision: Decision) -> Memory:
        pending = _waiting(person, pending_id)
        with person_scope(person):
            (entry,) = load_entries([pending])
        firm = confirmed_wording(pending)
        text = firm if wording is None or wording == pending.content else wording
        draft = draft_successor(changes.person, text, pending, decided_at=changes.now)
        proposal = Proposal(draft, entry.quotes, insists=text != firm)
        (admission,) = admit(changes, [proposal], engine=engine_for(person.space), ignored=[pending.pk])
        changes.update(pending, status=Pending.Status.CONFIRMED, memory_id=admission.memory.pk)
        return admission.memory

    return decide(person, plan, kind=Decision.Kind.CONFIRM, target_id=pending_id, actor=actor)


def reject_pending(*, person: Person, pending_id: UUID, actor: str) -> Decision:
    def plan(changes: Changes, decision: Decision) -> None:
        pending = _waiting(person, pending_id)
        changes.update(pending, status=Pending.Status.REJECTED)
        keep_correction(changes, decision, Example("rejection", pending.content), vector=pending.vector)

    return decide(person, plan, kind=Decision.Kind.REJECT, target_id=pending_id, actor=actor)[0]


def expire_pending(space: Space) -> int:
    """Let go of the items that nobody answered in time."""
    cutoff = timezone.now() - timedelta(days=space.settings.pending_days)
    with space_scope([space]):
        waiting = Pending.objects.in_spaces([space]).filter(status=Pending.Status.WAITING)
        return waiting.filter(created_at__lt=cutoff).update(status=Pending.Status.EXPIRED)


def _waiting(person: Person, pending_id: UUID) -> Pending:
    pending = get_row(Pending, person, pending_id)
    if pending.status != Pending.Status.WAITING:
        raise Stale(_("This item is no longer waiting."))
    return pending
