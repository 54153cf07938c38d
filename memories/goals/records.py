"""Goals as callers see them."""

from typing import Literal
from uuid import UUID

from pydantic import Field

from memories.records import Record, SourceRecord


class _Derived(Record):
    id: UUID
    count: int = Field(description="How often it was said.")
    sources: list[SourceRecord]
    memories: list[UUID] = Field(description="The memories that it rests on. It goes when they go.")
    corrected: bool = Field(description="True if an operator worded it.")


class TendencyRecord(_Derived):
    kind: Literal["refuses", "prefers", "asks"]
    text: str


class GoalRecord(_Derived):
    name: str
    stated: bool = Field(description="False for a topic that keeps returning.")
    tendencies: list[TendencyRecord] = Field(description="The most often said first.")
    follow_ups: list[str] = Field(description="The likeliest next questions, if the space has them prepared.")
