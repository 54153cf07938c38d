"""The answer of mem0's `get_all`: memories that are already worded."""

from typing import Any

from api.formats.chats import Chat, Turn, first_of

CONVERSATION = "mem0"  # each memory is kept as a message of it, which is its source and knows it on a second import


def read_mem0(record: dict[str, Any]) -> Chat:
    return Chat([record], _read_turn, CONVERSATION, record.get("user_id"), is_whole=False)


def _read_turn(entry: dict[str, Any]) -> Turn:
    # mem0 rewrites a memory in place, so its text is as old as its last update.
    return Turn("user", entry["memory"], entry.get("id"), first_of(entry, "updated_at", "created_at"))
