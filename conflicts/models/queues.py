"""What waits for a person, and what people decided."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from memories.models import Assertion, Memory, Owned, Span
from memories.models.fields import GUARDED, VectorField, new_id
from memories.models.guards import referable, same_person

OPERATOR = "operator"


class Pending(Assertion):
    """A statement too thin to recall. A settled one stays, so that what was rejected does not come back."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        CONFIRMED = "confirmed"
        REJECTED = "rejected"
        DENIED = "denied"  # by a later message
        EXPIRED = "expired"

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    reason = models.TextField()
    question = models.TextField()
    memory = models.ForeignKey(Memory, null=True, blank=True, related_name="+", **GUARDED)  # that settled it

    class Meta:
        verbose_name = "pending item"
        indexes = [
            models.Index(fields=["person", "memory"], name="pending_settled_by"),
            models.Index(
                fields=["space", "id"],
                include=["person", "created_at"],
                name="pending_waiting",
                condition=Q(status="waiting"),
            ),
        ]
        constraints = [*Assertion.Meta.constraints, same_person("memory")]


class PendingSource(Span):
    pending = models.ForeignKey(Pending, related_name="sources", **GUARDED)

    class Meta:
        indexes = Span.Meta.indexes
        constraints = [
            *Span.Meta.constraints,
            same_person("pending"),
            models.UniqueConstraint(fields=["person", "pending", "message", "start"], name="pending_source_once"),
        ]


class Conflict(Owned):
    """Two memories that were, or looked like, rivals. `new` is the one said later."""

    class Verdict(models.TextChoices):
        SUPERSEDE = "supersede"
        COEXIST = "coexist"
        KEEP_OLD = "keep_old"
        UNSURE = "unsure"

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    old = models.ForeignKey(Memory, related_name="+", **GUARDED)
    new = models.ForeignKey(Memory, related_name="+", **GUARDED)
    verdict = models.CharField(max_length=10, choices=Verdict)
    judge = models.CharField(max_length=20)  # who gave `verdict`: an engine's name, or OPERATOR
    engine = models.CharField(max_length=20)  # who judged first
    engine_verdict = models.CharField(max_length=10, choices=Verdict)
    reason = models.TextField()  # the engine's
    dimension = models.TextField(blank=True)
    note = models.TextField(blank=True)  # the operator's
    open = models.BooleanField(default=False)  # unsure, and neither side has been superseded since
    version = models.PositiveIntegerField(default=0)  # raised by every change, so that a stale card is caught
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["person", "old"], name="conflict_by_old"),
            models.Index(fields=["person", "new"], name="conflict_by_new"),
            models.Index(fields=["space", "id"], name="conflict_log"),
            models.Index(
                fields=["space", "id"], include=["person", "at"], name="conflict_open", condition=Q(open=True)
            ),
        ]
        constraints = [
            *Owned.Meta.constraints,
            referable(),
            same_person("old"),
            same_person("new"),
            models.CheckConstraint(condition=Q(open=False) | Q(verdict="unsure"), name="open_only_if_unsure"),
        ]


class Decision(Owned):
    """One act of a person, with the journal that undoes it."""

    class Kind(models.TextChoices):
        RESOLVE = "resolve"
        CONFIRM = "confirm"
        REJECT = "reject"
        SPLIT = "split"
        KEEP_WHOLE = "keep_whole"
        EDIT = "edit"

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    kind = models.CharField(max_length=12, choices=Kind)
    target_id = models.UUIDField()  # the conflict, pending item or memory that was decided on
    actor = models.CharField(max_length=200)
    touched = ArrayField(models.UUIDField(), default=list)  # every row that the journal names, for erasure to find
    journal = models.JSONField(default=dict)
    undone = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["person", "target_id"], name="decision_on_target")]
        constraints = [*Owned.Meta.constraints, referable()]


class Correction(Owned):
    """A decision as an example for the engines: see `memories.engines.base.Example`."""

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    decision = models.ForeignKey(Decision, related_name="corrections", **GUARDED)
    kind = models.CharField(max_length=10)
    text = models.TextField()
    earlier = models.TextField(blank=True)
    relation = models.CharField(max_length=10, blank=True)
    dimension = models.TextField(blank=True)
    parts = models.JSONField(default=list, blank=True)
    vector = VectorField(editable=False)

    class Meta:
        indexes = [
            models.Index(fields=["person", "decision"], name="correction_of_decision"),
            models.Index(fields=["space", "id"], name="correction_of_space"),
        ]
        constraints = [*Owned.Meta.constraints, same_person("decision")]
