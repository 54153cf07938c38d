"""Conflicts, pending items and jobs as callers see them. The caller holds a scope that shows the rows."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import Field

from conflicts.models import Conflict, Job, Pending, PendingSource
from memories.models import Memory
from memories.records import MemoryRecord, Record, SourceRecord, memory_records, source_records
from memories.statements import MemoryType


class JobRecord(Record):
    id: UUID
    status: Literal["queued", "running", "done", "failed"]
    error: str | None = Field(description="Why the last attempt failed.")


class PendingRecord(Record):
    id: UUID
    user: str
    content: str
    type: MemoryType
    importance: float
    reason: str
    question: str
    stated_at: datetime
    sources: list[SourceRecord]


class ConflictRecord(Record):
    id: UUID
    user: str
    old: MemoryRecord
    new: MemoryRecord
    verdict: Literal["supersede", "coexist", "keep_old", "unsure"]
    reason: str
    dimension: str
    note: str
    judge: str = Field(description="The engine's name, or `operator`.")
    open: bool
    version: int = Field(description="Send it back with a decision, which is then refused if the conflict has changed.")
    at: datetime


class DecisionRecord(Record):
    id: UUID
    kind: Literal["resolve", "confirm", "reject", "split", "keep_whole", "edit"]
    target_id: UUID = Field(description="The conflict, pending item or memory that was decided on.")
    actor: str
    undone: bool
    at: datetime


def job_record(job: Job) -> JobRecord:
    return JobRecord.of(job, error=job.error or None)


def pending_records(items: Collection[Pending]) -> list[PendingRecord]:
    """Select the items with their `person`."""
    sources = source_records(PendingSource.objects.beside(items).filter(pending__in=items), "pending_id")
    return [PendingRecord.of(item, user=item.person.name, sources=sources[item.pk]) for item in items]


def conflict_records(conflicts: Collection[Conflict]) -> list[ConflictRecord]:
    """Select the conflicts with their `person`."""
    sides = {pk for conflict in conflicts for pk in (conflict.old_id, conflict.new_id)}
    memories = {record.id: record for record in memory_records(Memory.objects.beside(conflicts).filter(pk__in=sides))}
    return [
        ConflictRecord.of(
            conflict, user=conflict.person.name, old=memories[conflict.old_id], new=memories[conflict.new_id]
        )
        for conflict in conflicts
        if conflict.old_id in memories and conflict.new_id in memories  # else erased between the two queries
    ]
