"""What was said."""

from datetime import datetime, timedelta, timezone

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now

from memories.models.fields import GUARDED, VectorField, new_id
from memories.models.guards import referable, same_person
from memories.models.people import MAX_NAME_CHARACTERS, Owned
from memories.statements import Turn


class Conversation(Owned):
    name = models.CharField(max_length=MAX_NAME_CHARACTERS, blank=True)  # the caller's id; empty if none was given
    # The user id that it came under: two devices that are merged may both have had a conversation "1".
    alias = models.CharField(max_length=MAX_NAME_CHARACTERS)
    summary = models.TextField(blank=True)
    summarised_turns = models.PositiveIntegerField(default=0)  # how many of its first messages the summary covers

    class Meta:
        constraints = [
            *Owned.Meta.constraints,
            referable(),
            models.UniqueConstraint(fields=["person", "name", "alias"], name="one_conversation_for_an_id"),
        ]


class Message(Owned):
    """Messages are in the order of (`at`, `id`)."""

    class Role(models.TextChoices):
        USER = "user"
        ASSISTANT = "assistant"
        SYSTEM = "system"
        DEVELOPER = "developer"
        TOOL = "tool"
        FUNCTION = "function"

    class Reading(models.TextChoices):
        """What its job does, besides embedding it."""

        CHAT = "chat"  # extracts statements
        MEMORY = "memory"  # proposes the whole text, which another memory service worded
        DONE = "done"  # nothing: it came with its memories, from an export

    conversation = models.ForeignKey(Conversation, related_name="messages", **GUARDED)
    key = models.CharField(max_length=MAX_NAME_CHARACTERS)  # the caller's id, or one made for it
    role = models.CharField(max_length=10, choices=Role)
    name = models.CharField(max_length=MAX_NAME_CHARACTERS, blank=True)
    # Secrets are masked. Erasure blanks words but keeps the length, because sources are offsets into this.
    content = models.TextField(blank=True)
    digest = models.BinaryField()  # keyed, of the original: it knows a retry after masking or erasure
    at = models.DateTimeField()
    utc_offset = models.SmallIntegerField(default=0)  # the speaker's, in minutes
    dated = models.BooleanField(default=True)  # false if imported without a time; `at` is then the import's
    received_at = models.DateTimeField(db_default=Now())
    job_id = models.UUIDField(null=True, blank=True)  # the job that has yet to read it
    reading = models.CharField(max_length=10, choices=Reading, default=Reading.CHAT, db_default=Reading.CHAT)
    vector = VectorField(null=True, editable=False)  # once read, for a user's or an assistant's words
    revision = models.BigIntegerField(default=0)
    withheld = models.BooleanField(default=False, db_default=False)  # it holds words that the user wants forgotten
    expired = models.BooleanField(default=False, db_default=False)  # older than its space keeps: only quotes are left

    class Meta:
        indexes = [
            models.Index(fields=["person", "conversation", "at", "id"], name="message_in_order"),
            models.Index(fields=["person", "revision"], name="message_changed"),
            models.Index(fields=["person", "job_id", "at", "id"], name="message_unread", condition=~Q(job_id=None)),
        ]
        constraints = [
            *Owned.Meta.constraints,
            referable(),
            same_person("conversation"),
            models.UniqueConstraint(fields=["person", "conversation", "key"], name="one_message_for_an_id"),
        ]

    @property
    def local_at(self) -> datetime:
        return self.at.astimezone(timezone(timedelta(minutes=self.utc_offset)))

    def as_turn(self) -> Turn:
        return Turn(role=self.role, text=self.content, at=self.local_at, name=self.name)


SPOKEN_ROLES = (Message.Role.USER, Message.Role.ASSISTANT)


class Span(Owned):
    """The words `message.content[start:end]`."""

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    message = models.ForeignKey(Message, related_name="%(class)ss", **GUARDED)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["person", "message"], name="%(class)s_in_message")]
        constraints = [
            *Owned.Meta.constraints,
            same_person("message"),
            models.CheckConstraint(condition=Q(start__lt=models.F("end")), name="%(class)s_is_not_empty"),
        ]

    @property
    def quote(self) -> str:
        return self.message.content[self.start : self.end]
