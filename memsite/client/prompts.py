"""Placing recalled memories in a prompt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from memsite.client.types import RecalledMemory


@dataclass(frozen=True)
class Context:
    """The answer of `POST context`. With no text, the prompts come back as they were given."""

    text: str = ""
    tokens: int = 0
    placement: Literal["system", "end"] = "system"  # as the model's profile says
    memories: list[RecalledMemory] = field(default_factory=list)
    confirm: list[dict[str, Any]] = field(default_factory=list)
    history: Any = None

    def for_anthropic(self, messages: Sequence[Any], *, system: str | Sequence[Any] = "") -> dict[str, Any]:
        """`system` and `messages` for `client.messages.create(**…)`. The given lists are not changed."""
        blocks = ([_block(system)] if system else []) if isinstance(system, str) else list(system)
        messages = list(messages)
        if self.text and self.placement == "end" and messages and messages[-1]["role"] == "user":
            content = messages[-1]["content"]
            said = [_block(content)] if isinstance(content, str) else content
            messages[-1] = {**messages[-1], "content": [*said, _block(self.text)]}
        elif self.text:
            blocks.append(_block(self.text))  # last, so that a cached system prompt stays cached
        return {"messages": messages} | ({"system": blocks} if blocks else {})

    def for_openai(self, messages: Sequence[Any]) -> list[Any]:
        """`messages` for `client.chat.completions.create`. The given list is not changed."""
        messages, note = list(messages), {"role": "system", "content": self.text}
        if not self.text:
            return messages
        if self.placement == "end":
            return [*messages, note]
        # Many open models accept only one system message, at the start.
        first = messages[0] if messages else None
        if isinstance(first, dict) and first["role"] in ("system", "developer"):
            prompt = first["content"]
            joined = f"{prompt}\n\n{self.text}" if isinstance(prompt, str) else [*prompt, _block(self.text)]
            return [{**first, "content": joined}, *messages[1:]]
        return [note, *messages]


def _block(text: str) -> dict[str, str]:
    return {"type": "text", "text": text}
