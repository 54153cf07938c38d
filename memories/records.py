"""Memories as callers see them."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Literal, Self
from uuid import UUID

from django.db.models import F, QuerySet
from django.db.models.functions import Substr
from pydantic import BaseModel, ConfigDict, Field

from memories.models import Link, Memory, Source, Span
from memories.statements import Constraint, MemoryType


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, json_schema_serialization_defaults_required=True)

    @classmethod
    def of(cls, row: object, **given: object) -> Self:
        """Fields that are not given are read from `row`."""
        return cls(**{name: getattr(row, name) for name in cls.model_fields if name not in given}, **given)


class SourceRecord(Record):
    message: str = Field(description="The caller's id of the message.")
    conversation: str | None
    at: datetime
    quote: str


class MemoryRecord(Record):
    id: UUID
    content: str
    type: MemoryType
    importance: float
    status: Literal["active", "superseded", "archived"]
    pinned: bool
    compound: bool
    disputed: bool = Field(description="True while an open conflict names it.")
    dimension: str
    subject: str
    action: str
    constraints: list[Constraint]
    stated_at: datetime
    valid_until: datetime | None
    superseded_by: UUID | None = Field(description="After a split, the first part.")
    sources: list[SourceRecord]


def memory_records(memories: Iterable[Memory]) -> list[MemoryRecord]:
    """At most two queries, however many memories. The caller holds a scope that shows them."""
    memories = list(memories)
    sources = source_records(Source.objects.beside(memories).filter(memory__in=memories), "memory_id")
    superseded = [memory for memory in memories if memory.status == Memory.Status.SUPERSEDED]
    links = Link.objects.beside(superseded).filter(old__in=superseded)
    successors = dict(links.order_by("-id").values_list("old_id", "new_id"))
    return [
        MemoryRecord.of(memory, superseded_by=successors.get(memory.id), sources=sources[memory.id])
        for memory in memories
    ]


def source_records(spans: QuerySet[Span], owner: str) -> defaultdict[UUID, list[SourceRecord]]:
    """The quotes of `spans`, oldest first, grouped by the column `owner`."""
    quote = Substr("message__content", F("start") + 1, F("end") - F("start"))
    rows = spans.order_by("message__at", "message_id").values_list(
        owner, "message__key", "message__conversation__name", "message__at", quote
    )
    grouped = defaultdict(list)
    for owner_id, key, conversation, at, words in rows:
        grouped[owner_id].append(SourceRecord(message=key, conversation=conversation or None, at=at, quote=words))
    return grouped
