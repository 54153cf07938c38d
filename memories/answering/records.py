"""What `answer` replies."""

from typing import Literal

from pydantic import Field

from memories.recall import RecalledMemory
from memories.records import Record

Tier = Literal["anchor", "rules", "goal", "model"]

UNANSWERED = "none"  # counted in place of a tier


class Answer(Record):
    answer: str
    grounded: bool = Field(description="False if the answer only says that there is no such information.")
    tier: Tier = Field(description="What answered; if nothing did, what was asked last.")
    memories: list[RecalledMemory] = Field(description="Those that it rests on. An anchor rests on none.")
