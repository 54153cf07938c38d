"""Plain lists of messages: OpenAI's `role` and `content`, and ShareGPT's `from` and `value`."""

from typing import Any

from api.formats.chats import Chat, Turn, first_of

_LISTS = ("messages", "conversations", "conversation", "items")
_CONVERSATION_IDS = ("conversation_id", "session_id", "thread_id", "chat_id")
_TIMES = ("at", "timestamp", "created_at", "create_time", "created", "time")
_USERS = ("user_id", "userId", "user")


def list_format(record: dict[str, Any]) -> str | None:
    """Which of the two the record is: a conversation, or a single message."""
    for entry in _messages(record) or [record]:
        if isinstance(entry, dict) and "from" in entry and "value" in entry:
            return "sharegpt"
        if isinstance(entry, dict) and "role" in entry:
            return "openai"
    return "openai" if record.get("messages") == [] else None


def read_message_list(record: dict[str, Any]) -> Chat:
    metadata = record["metadata"] if isinstance(record.get("metadata"), dict) else {}
    user = first_of(record, *_USERS) or first_of(metadata, *_USERS)
    user = first_of(user, "id") if isinstance(user, dict) else user
    if (messages := _messages(record)) is None:
        return Chat([record], _read_turn, first_of(record, *_CONVERSATION_IDS, "conversation"), user, is_whole=False)
    return Chat(messages, _read_turn, first_of(record, *_CONVERSATION_IDS, "id"), user, first_of(record, *_TIMES))


def _messages(record: dict[str, Any]) -> list[Any] | None:
    return next((record[key] for key in _LISTS if isinstance(record.get(key), list)), None)


def _read_turn(entry: dict[str, Any]) -> Turn:
    content = first_of(entry, "content", "value", "text")
    if isinstance(content, list):
        content = [{"text": block} if isinstance(block, str) else block for block in content]
    return Turn(first_of(entry, "role", "from"), content, entry.get("id"), first_of(entry, *_TIMES), entry.get("name"))
