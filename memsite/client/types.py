"""The API's answers, as plain dictionaries. Times are ISO 8601 strings. The reference at /api/v1/docs has the rest."""

from typing import Any, Literal, TypedDict

MemoryType = Literal["fact", "relation", "state"]


class Job(TypedDict):
    id: str
    status: Literal["queued", "running", "done", "failed"]
    error: str | None


class Source(TypedDict):
    message: str
    conversation: str | None
    at: str
    quote: str


class Memory(TypedDict):
    id: str
    content: str
    type: MemoryType
    importance: float
    status: Literal["active", "superseded", "archived"]
    pinned: bool
    compound: bool
    disputed: bool
    dimension: str
    subject: str
    action: str
    constraints: list[dict[str, Any]]
    stated_at: str
    superseded_by: str | None
    sources: list[Source]


class MemoryWithChain(Memory):
    chain: list[Memory]


class RecalledMemory(Memory):
    score: float
    why: dict[str, Any]


class FoundMessage(TypedDict):
    id: str
    conversation: str | None
    role: str
    content: str
    at: str
    score: float


class Pending(TypedDict):
    id: str
    content: str
    reason: str
    question: str
    sources: list[Source]


class Conflict(TypedDict):
    id: str
    old: Memory
    new: Memory
    verdict: Literal["supersede", "coexist", "keep_old", "unsure"]
    reason: str
    dimension: str
    judge: str
    open: bool
    at: str


class Answer(TypedDict):
    answer: str
    grounded: bool
    tier: str | None
    memories: list[Memory]
