"""What a caller asks of the context, and what they get."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from pydantic import Field

from memories.context.settings import ContextSettings, Placement
from memories.recall import RecalledMemory, RecallRequest
from memories.records import Record

MOST_TOKENS = 3000


@dataclass(frozen=True, slots=True, kw_only=True)
class ContextRequest:
    recall: RecallRequest
    limit: int | None = None  # by default that of the model's profile; `recall.limit` is not read
    max_tokens: int | None = None
    window: int | None = None
    model: str = ""
    alias: str = ""  # the user id that the call came under

    def budget(self, settings: ContextSettings) -> int:
        share = None if self.window is None else self.window * settings.memory_share // 100
        return min(most for most in (self.max_tokens, share, MOST_TOKENS) if most is not None)


class Confirmation(Record):
    kind: Literal["pending", "dispute", "stale"]
    id: UUID = Field(description="Of the pending item, or of the memory.")
    content: str
    question: str = Field(description="What the assistant could ask the user.")


class HistoryMessage(Record):
    role: Literal["user", "assistant"]
    content: str


class Context(Record):
    text: str = Field(description="The block to paste into the prompt. Empty when nothing is relevant.")
    tokens: int = Field(description="An estimate for `text` that errs high.")
    placement: Placement = Field(description="Where the model reads it best: in the system prompt, or at the end.")
    memories: list[RecalledMemory] = Field(description="Those that are in `text`, in its order.")
    confirm: list[Confirmation] = Field(description="At most two things to ask the user about.")
    history: list[HistoryMessage] = Field(description="With `conversation` and `window`: a message list that fits.")
