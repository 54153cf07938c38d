"""What the readers of other tools' formats have in common."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from memories.errors import Invalid

_ROLES = {
    **dict.fromkeys(("user", "human", "prompter", "customer"), "user"),
    **dict.fromkeys(("assistant", "gpt", "chatgpt", "bing", "bard", "claude", "model", "ai", "bot"), "assistant"),
}
_UNSPOKEN = re.compile(r"system|developer|observation|ipython|(?:tool|function).*")
_NUMBER = re.compile(r"\d{9,13}(?:\.\d+)?")
_MILLISECONDS_FROM = 1e11  # as seconds, the year 5138


class Turn(NamedTuple):
    """A message in the terms of `api.inputs.Message`, not yet checked."""

    role: Any
    content: Any
    id: Any = None
    at: Any = None
    name: Any = None


@dataclass
class Chat:
    """One record of a file."""

    entries: Sequence[Any]
    read_turn: Callable[[dict[str, Any]], Turn | None]  # None for an entry that the user never saw
    id: Any = None
    user: Any = None
    at: Any = None
    is_whole: bool = True  # else one line of a log, or one memory


def first_of(record: dict[str, Any], *keys: str) -> Any:
    return next((record[key] for key in keys if record.get(key) not in (None, "")), None)


def spoken_role(role: Any) -> str | None:
    """`user` or `assistant`; None for prompts and tools, which give no memories and are not searched."""
    name = role.strip().lower() if isinstance(role, str) else ""
    if name not in _ROLES and not _UNSPOKEN.fullmatch(name):
        raise Invalid(_("its role is missing, or is not one such as user or assistant"))
    return _ROLES.get(name)


def read_time(value: Any) -> datetime | None:
    """ISO 8601, or Unix time in seconds or milliseconds. Zero stands for no time."""
    if not value:
        return None
    try:
        if isinstance(value, str) and not _NUMBER.fullmatch(value):
            return datetime.fromisoformat(value.strip().upper())
        seconds = float(value)
        return datetime.fromtimestamp(seconds / 1000 if seconds > _MILLISECONDS_FROM else seconds, UTC)
    except (ValueError, TypeError, OverflowError, OSError):
        raise Invalid(_("its time is neither ISO 8601 nor Unix time")) from None


def branch_to(leaf: str | None, parents: Mapping[str, str | None]) -> list[str]:
    """The ids from the root of a tree of edits and retries down to `leaf`."""
    branch: dict[str, None] = {}
    while leaf is not None and leaf in parents:
        if leaf in branch:
            raise Invalid(_("its messages follow each other in a circle"))
        branch[leaf] = None
        leaf = parents[leaf]
    return list(reversed(branch))
