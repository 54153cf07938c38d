"""Each process's copy of what its recent users said and what is remembered of them, searched exactly."""

from memories.index.cache import open_indexes, open_memories, open_messages
from memories.index.memories import MemoryIndex, StoredMemory
from memories.index.messages import MessageIndex, StoredMessage
from memories.index.neighbours import neighbour_ids

__all__ = [
    "MemoryIndex",
    "MessageIndex",
    "StoredMemory",
    "StoredMessage",
    "neighbour_ids",
    "open_indexes",
    "open_memories",
    "open_messages",
]
