"""Claude's account export, and single conversations saved from its web page."""

from typing import Any

from pydantic import BaseModel

from api.formats.chats import Chat, Turn, branch_to
from api.inputs import checked


class _Conversation(BaseModel):
    chat_messages: list[Any]
    current_leaf_message_uuid: str | None = None
    account: dict[str, Any] | None = None


def read_claude(record: dict[str, Any]) -> Chat:
    conversation = checked(_Conversation, record)
    user = (conversation.account or {}).get("uuid")
    return Chat(_current_branch(conversation), _read_turn, record.get("uuid"), user, record.get("created_at"))


def _current_branch(conversation: _Conversation) -> list[Any]:
    """Where messages name their parents, the list holds every edit and retry too, the latest last."""
    entries = conversation.chat_messages
    if not all(isinstance(entry, dict) and isinstance(entry.get("uuid"), str) for entry in entries):
        return entries
    by_id = {entry["uuid"]: entry for entry in entries}
    parents = {key: str(entry.get("parent_message_uuid")) for key, entry in by_id.items()}
    # One root, perhaps edited: with any more, the links are incomplete and a branch would lose messages.
    if len(set(parents.values()) - by_id.keys()) != 1 or not by_id.keys() & parents.values():
        return entries
    leaf = conversation.current_leaf_message_uuid
    return [by_id[key] for key in branch_to(leaf if leaf in by_id else entries[-1]["uuid"], parents)]


def _read_turn(entry: dict[str, Any]) -> Turn:
    # Beside blocks, `text` may be empty, and the model's holds its thinking and tool calls as well.
    blocks, text = entry.get("content"), entry.get("text")
    content = (text or blocks) if entry.get("sender") == "human" else (blocks or text)
    return Turn(entry.get("sender"), content, entry.get("uuid"), entry.get("created_at"))
