"""Sending deliveries and trying again. It has a thread of its own in each worker, so no receiver holds up a job."""

import logging
import threading
from datetime import timedelta

from django import db
from django.utils import timezone

from conflicts.models import Delivery, Webhook
from conflicts.webhooks.posting import TIMED_OUT, Post, is_success, send
from memories.models import Space
from memories.scope import across_users, space_scope

logger = logging.getLogger(__name__)

POLL_SECONDS = 1
AT_ONCE = 16  # for each webhook
LEASE = timedelta(minutes=1)  # after which a delivery whose worker died is sent again
RETRY_AFTER = [timedelta(minutes=minutes) for minutes in (0.1, 1, 5, 30, 120, 300, 600, 1440)]
KEPT = timedelta(days=30)


def run_courier(stopped: threading.Event) -> None:
    while not stopped.is_set():
        try:
            if send_due_deliveries():
                continue
        except db.Error:
            db.connections.close_all()
        except Exception:
            logger.exception("Sending webhooks failed")
        stopped.wait(POLL_SECONDS)


def send_due_deliveries() -> int:
    deliveries = [delivery for webhook in Webhook.objects.filter(enabled=True) for delivery in _claim(webhook)]
    if deliveries:
        for delivery, answer in zip(deliveries, send(list(map(_as_post, deliveries))), strict=True):
            _record(delivery, answer)
    return len(deliveries)


def prune_deliveries(space: Space) -> None:
    with space_scope([space]):
        Delivery.objects.in_spaces([space]).filter(created_at__lt=timezone.now() - KEPT).delete()


def _claim(webhook: Webhook) -> list[Delivery]:
    now = timezone.now()
    with across_users():
        waiting = Delivery.objects.across_users().filter(webhook=webhook, status=Delivery.Status.WAITING)
        due = waiting.filter(due_at__lte=now).order_by("due_at").select_related("person", "space", "webhook")
        claimed = list(due.select_for_update(of=["self"], skip_locked=True)[:AT_ONCE])
        waiting.filter(pk__in=[delivery.pk for delivery in claimed]).update(due_at=now + LEASE)
    return claimed


def _as_post(delivery: Delivery) -> Post:
    data = {"space": delivery.space.name, "user": delivery.person.name, **delivery.ids}
    return Post(delivery.webhook, f"msg_{delivery.pk.hex}", delivery.event, delivery.created_at, data)


def _record(delivery: Delivery, answer: str) -> None:
    now, retries = timezone.now(), RETRY_AFTER[delivery.attempts :]
    if is_success(answer):
        outcome: dict[str, object] = {"status": Delivery.Status.DELIVERED}
    else:
        outcome = {"due_at": now + retries[0]} if retries else {"status": Delivery.Status.FAILED}
    with across_users():
        waiting = Delivery.objects.across_users().filter(webhook=delivery.webhook, status=Delivery.Status.WAITING)
        waiting.filter(pk=delivery.pk).update(attempts=delivery.attempts + 1, answer=answer, **outcome)
        if answer == TIMED_OUT:
            # Its backlog steps aside, or every round would take the whole timeout and delay the other receivers.
            backlog = waiting.filter(due_at__lte=now).select_for_update(skip_locked=True)
            waiting.filter(pk__in=backlog.values("pk")).update(due_at=now + LEASE)
