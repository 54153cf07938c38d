"""Keeping what was read of a user until they change."""

from collections.abc import Callable
from datetime import datetime
from threading import Lock
from typing import TypeVar

from cachetools import TTLCache

from memories.index.cache import IDLE_SECONDS
from memories.models import Person

Value = TypeVar("Value")

MOST_USERS = 500


def until_changed(read: Callable[[Person], Value]) -> Callable[[Person], Value]:
    kept: TTLCache[int, tuple[tuple[int, datetime], Value]] = TTLCache(MOST_USERS, IDLE_SECONDS)
    lock = Lock()

    def read_if_changed(person: Person) -> Value:
        stamp = (person.revision, person.changed_at)
        with lock:
            entry = kept.get(person.pk)
        if entry is None or entry[0] != stamp:
            entry = (stamp, read(person))
            with lock:
                kept[person.pk] = entry
        return entry[1]

    return read_if_changed
