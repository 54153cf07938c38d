"""ChatGPT's account export: each conversation is a tree of nodes."""

from typing import Any

from pydantic import BaseModel

from api.formats.chats import Chat, Turn, branch_to, first_of
from api.inputs import checked


class _Node(BaseModel):
    parent: str | None = None
    message: dict[str, Any] | None = None


class _Conversation(BaseModel):
    mapping: dict[str, _Node]
    current_node: str | None = None
    is_do_not_remember: bool | None = None


class _Content(BaseModel):
    content_type: str = "text"
    parts: list[Any] | None = None


class _Message(BaseModel):
    author: dict[str, Any]
    content: _Content | None = None
    metadata: dict[str, Any] | None = None
    recipient: str | None = None


def read_chatgpt(record: dict[str, Any]) -> Chat | None:
    conversation = checked(_Conversation, record)
    if conversation.is_do_not_remember:
        return None
    nodes = conversation.mapping
    parents = {key: node.parent for key, node in nodes.items()}
    leaf = conversation.current_node if conversation.current_node in nodes else _latest_leaf(nodes)
    entries = [{"id": key} | message for key in branch_to(leaf, parents) if (message := nodes[key].message)]
    return Chat(entries, _read_turn, id=first_of(record, "conversation_id", "id"), at=record.get("create_time"))


def _latest_leaf(nodes: dict[str, _Node]) -> str | None:
    def said_at(key: str) -> float:
        time = (nodes[key].message or {}).get("create_time")
        return time if isinstance(time, int | float) else 0

    parents = {node.parent for node in nodes.values()}
    return max((key for key in reversed(nodes) if key not in parents), key=said_at, default=None)


def _read_turn(entry: dict[str, Any]) -> Turn | None:
    message = checked(_Message, entry)
    marks, content = message.metadata or {}, message.content
    is_hidden = marks.get("is_visually_hidden_from_conversation") or marks.get("is_user_system_message")
    is_for_a_tool = message.recipient not in (None, "all")
    if is_hidden or is_for_a_tool or not content or content.content_type not in ("text", "multimodal_text"):
        return None
    # A part is text, or an object: a picture, a sound, or the transcription of one.
    texts = [part.get("text") if isinstance(part, dict) else part for part in content.parts or ()]
    return Turn(message.author.get("role"), [{"text": text} for text in texts], entry["id"], entry.get("create_time"))
