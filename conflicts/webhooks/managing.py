"""What an administrator does with a space's webhooks."""

from collections.abc import Collection
from uuid import UUID

import httpx
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from conflicts.models import Delivery, Event, Webhook
from conflicts.models.webhooks import MAX_URL_CHARACTERS
from conflicts.webhooks.posting import Post, new_secret, send
from memories.audit import audit_space
from memories.errors import Invalid, NotFound
from memories.models import Space
from memories.models.fields import new_id
from memories.scope import space_scope

TEST_EVENT = "webhook.test"


@transaction.atomic
def create_webhook(*, space: Space, url: str, events: Collection[str], actor: str) -> Webhook:
    if not _is_web_address(url):
        raise Invalid(_("A webhook's URL starts with http:// or https:// and names a host."), field="url")
    if not events or not set(events) <= set(Event.values):
        raise Invalid(_("Choose at least one of the events."), field="events")
    webhook = Webhook.objects.create(space=space, url=url, events=sorted(events), secret=new_secret())
    audit_space(space=space, actor=actor, action="create_webhook", targets=[webhook.pk])
    return webhook


@transaction.atomic
def switch_webhook(*, webhook: Webhook, enabled: bool, actor: str) -> None:
    """While it is off, nothing new is queued for it, and what was queued waits."""
    Webhook.objects.filter(pk=webhook.pk).update(enabled=enabled)
    action = "enable_webhook" if enabled else "disable_webhook"
    audit_space(space=webhook.space, actor=actor, action=action, targets=[webhook.pk])


@transaction.atomic
def delete_webhook(*, webhook: Webhook, actor: str) -> None:
    audit_space(space=webhook.space, actor=actor, action="delete_webhook", targets=[webhook.pk])
    webhook.delete()


def try_webhook(*, webhook: Webhook) -> str:
    """Send a test event now, and return the answer."""
    return send([Post(webhook, f"msg_{new_id().hex}", TEST_EVENT, timezone.now(), {"space": webhook.space.name})])[0]


def redeliver(*, space: Space, delivery_id: UUID, actor: str) -> None:
    with space_scope([space]):
        delivery = Delivery.objects.in_spaces([space]).filter(pk=delivery_id)
        if not delivery.update(status=Delivery.Status.WAITING, attempts=0, due_at=timezone.now()):
            raise NotFound(_("There is no such delivery."))
        audit_space(space=space, actor=actor, action="redeliver", targets=[delivery_id])


def _is_web_address(url: str) -> bool:
    try:
        parts = httpx.URL(url)
        has_place = bool(parts.host) and 0 < (parts.port or 80) < 65536
    except (httpx.InvalidURL, UnicodeError):
        return False
    return has_place and parts.scheme in ("http", "https") and len(url) <= MAX_URL_CHARACTERS and " " not in url
