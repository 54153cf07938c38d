"""What is remembered, where it came from, and what took its place."""

from datetime import UTC, datetime

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import MD5
from django.utils import timezone

from memories.models.chat import Span
from memories.models.fields import GUARDED, VectorField, new_id
from memories.models.guards import referable, same_person
from memories.models.people import Owned

UNDATED = datetime(1, 1, 2, tzinfo=UTC)


class Assertion(Owned):
    """What a memory and a pending item have in common. The text never changes: a new text is a new row."""

    class Type(models.TextChoices):
        FACT = "fact"
        RELATION = "relation"
        STATE = "state"

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    content = models.TextField()
    type = models.CharField(max_length=10, choices=Type, default=Type.FACT)
    importance = models.FloatField(default=0.5)
    subject = models.TextField(blank=True)
    action = models.TextField(blank=True)
    constraints = models.JSONField(default=list, blank=True)
    vector = VectorField(editable=False)
    stated_at = models.DateTimeField()
    last_stated_at = models.DateTimeField(null=True, blank=True)  # null while only undated messages say it
    created_at = models.DateTimeField(default=timezone.now)
    # The user has asked to have it forgotten. Only the write gate and the curators see it until that is decided.
    withheld = models.BooleanField(default=False, db_default=False)

    class Meta:
        abstract = True
        constraints = [
            *Owned.Meta.constraints,
            referable(),
            models.CheckConstraint(condition=Q(importance__range=(0, 1)), name="%(class)s_importance_from_0_to_1"),
        ]

    def __str__(self) -> str:
        return self.content

    @property
    def said_at(self) -> datetime:
        """When it was last said. What has no date comes before all that has one."""
        return self.last_stated_at or UNDATED


class Memory(Assertion):
    """It held from `stated_at` until `valid_until`. Triggers keep `status` true to its links, and links acyclic."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        SUPERSEDED = "superseded"
        ARCHIVED = "archived"

    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    pinned = models.BooleanField(default=False)
    compound = models.BooleanField(default=False)
    dimension = models.TextField(blank=True)  # what tells it apart from a memory that looks like its rival
    attribute = models.CharField(max_length=80, blank=True)  # such as "residence": finds rivals in other words
    rivals = ArrayField(models.UUIDField(), default=list, blank=True)  # the other sides of its open conflicts
    decided_at = models.DateTimeField(null=True, blank=True)  # when a person last vouched for it
    valid_until = models.DateTimeField(null=True, blank=True)
    use_count = models.PositiveIntegerField(default=0)
    last_used_at = models.DateTimeField(null=True, blank=True)
    refreshed_at = models.DateTimeField(default=timezone.now)  # last stored, repeated or restored, by our clock
    demoted = models.BooleanField(default=False)
    revision = models.BigIntegerField(default=0)

    class Meta:
        verbose_name_plural = "memories"
        indexes = [
            models.Index(fields=["person", "revision"], name="memory_changed"),
            models.Index(fields=["person", "stated_at"], name="memory_timeline"),
            # With the user, whom row-level security reads, a queue is counted from its index alone.
            models.Index(
                fields=["space", "id"],
                include=["person", "created_at"],
                name="memory_compound",
                condition=Q(compound=True, status="active"),
            ),
        ]
        constraints = [
            *Assertion.Meta.constraints,
            models.UniqueConstraint(
                F("person"), MD5("content"), condition=Q(status="active"), name="one_active_copy_of_a_text"
            ),
        ]

    @property
    def disputed(self) -> bool:
        return bool(self.rivals)

    @property
    def affirmed_at(self) -> datetime:
        """Of two rivals, the one affirmed later wins: a decision outranks all that was said before it."""
        return max(self.said_at, self.decided_at or UNDATED)


class Source(Span):
    memory = models.ForeignKey(Memory, related_name="sources", **GUARDED)

    class Meta:
        indexes = Span.Meta.indexes
        constraints = [
            *Span.Meta.constraints,
            same_person("memory"),
            models.UniqueConstraint(fields=["person", "memory", "message", "start"], name="source_once"),
        ]


class Link(Owned):
    """`new` took the place of `old`. A split has several successors, and a merge several predecessors."""

    class Kind(models.TextChoices):
        CHANGE = "change"
        REFINE = "refine"
        EDIT = "edit"
        SPLIT = "split"
        MERGE = "merge"
        OVERRULE = "overrule"

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    old = models.ForeignKey(Memory, related_name="successions", **GUARDED)
    new = models.ForeignKey(Memory, related_name="predecessions", **GUARDED)
    kind = models.CharField(max_length=10, choices=Kind)
    decision_id = models.UUIDField()  # the engine's Conflict or the person's Decision that made it
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["person", "new"], name="link_backwards")]
        constraints = [
            *Owned.Meta.constraints,
            same_person("old"),
            same_person("new"),
            models.UniqueConstraint(fields=["person", "old", "new"], name="one_link_for_a_pair"),
        ]
