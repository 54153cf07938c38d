"""Finding the memories and messages that bear on a query."""

from memories.recall.records import Explanation, FoundMessage, Miss, RecalledMemory, Why
from memories.recall.request import MAX_QUERY_CHARACTERS, RecallRequest
from memories.recall.service import explain_recall, recall_memories, record_use, search_messages

__all__ = [
    "MAX_QUERY_CHARACTERS",
    "Explanation",
    "FoundMessage",
    "Miss",
    "RecallRequest",
    "RecalledMemory",
    "Why",
    "explain_recall",
    "recall_memories",
    "record_use",
    "search_messages",
]
