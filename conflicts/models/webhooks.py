"""Where a space's events are sent, and each sending. Neither holds a user's words."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from memories.models import Owned, Space
from memories.models.fields import GUARDED, new_id
from memories.models.guards import SameOwner

MAX_URL_CHARACTERS = 2000


class Event(models.TextChoices):
    CONFLICT_OPENED = "conflict.opened"
    MEMORY_SUPERSEDED = "memory.superseded"
    ITEM_PENDING = "item.pending"
    ERASURE_REQUESTED = "erasure.requested"


class Webhook(models.Model):
    space = models.ForeignKey(Space, models.CASCADE, related_name="webhooks", db_index=False)
    url = models.CharField(max_length=MAX_URL_CHARACTERS)
    secret = models.CharField(max_length=100, editable=False)  # signing needs the secret itself, so it is no hash
    events = ArrayField(models.CharField(max_length=40, choices=Event))
    enabled = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["space", "id"], name="webhook_of_space")]

    def __str__(self) -> str:
        return f"webhook {self.pk}"


class Delivery(Owned):
    class Status(models.TextChoices):
        WAITING = "waiting"
        DELIVERED = "delivered"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    webhook = models.ForeignKey(Webhook, related_name="+", **GUARDED)
    event = models.CharField(max_length=40, choices=Event)
    ids = models.JSONField()  # of the rows that it is about, by their names in the payload
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    answer = models.CharField(max_length=40, blank=True)  # to the last attempt: an HTTP status, or why there was none
    due_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(fields=["person", "id"], name="delivery_of_person"),
            models.Index(fields=["space", "webhook", "id"], name="delivery_of_webhook"),
            models.Index(fields=["webhook", "due_at"], name="delivery_due", condition=Q(status="waiting")),
        ]
        constraints = [
            *Owned.Meta.constraints,
            SameOwner(name="delivery_webhook_same_space", field="webhook", owner="space_id"),
        ]
