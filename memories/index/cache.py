"""Keeping indexes, within a bound, and as new as the user that the caller has just read."""

import os
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, Generic, TypeVar

from django.db import connection, transaction

from memories.index.corpus import Corpus
from memories.index.memories import MemoryIndex
from memories.index.messages import MessageIndex
from memories.models import Person
from memories.people import reread_person
from memories.scope import person_scope

Index = TypeVar("Index", bound=Corpus)
Stamp = tuple[int, datetime]  # a revision, and its time, which tells it from one that was rolled back

MOST_BYTES = 96 << 20  # beside the largest user: they would otherwise be built anew after every other user's call
IDLE_SECONDS = 600


class _Slot(Generic[Index]):
    """One index, and the revision that it has caught up with."""

    def __init__(self, kind: type[Index]) -> None:
        self.lock = threading.Lock()
        self.kind, self.index = kind, kind(model="")
        self.bytes, self.used = 0, time.monotonic()
        self.stamp: Stamp | None = None
        self._uncommitted: Callable[[], None] | None = None

    def catch_up(self, person: Person, wanted: Stamp | None) -> None:
        if wanted and self.stamp == wanted:
            return
        known = self.stamp[0] if self.stamp and self._is_sound() else -1
        self.stamp = None  # if reading fails half way, the next caller starts afresh
        with person_scope(person):
            # Another thread may have seen a later revision than this caller, so the database says which is current.
            state = reread_person(person)
            while state and not self._load(person, state, known):
                state, known = reread_person(person), -1
        if state:
            self.stamp = state.revision, state.changed_at
        else:
            self.index = self.kind(person.embedding_model)
        self._await_commit()

    def _load(self, person: Person, state: Person, known: int) -> bool:
        """False if the user was erased or re-embedded meanwhile, so that rows of two kinds may have been read."""

        def is_undisturbed() -> bool:
            return (now := reread_person(person)) is not None and now.reset_revision == state.reset_revision

        if not state.reset_revision <= known <= state.revision:
            self.index, known = self.kind(state.embedding_model), -1
        try:
            self.index.catch_up(person, after=known)
        except ValueError:  # vectors of another width
            if is_undisturbed():
                raise
        return is_undisturbed()

    def _await_commit(self) -> None:
        """Rows read inside the caller's transaction may be its own writes, which may yet be rolled back."""

        def committed() -> None:
            if self._uncommitted is committed:
                self._uncommitted = None

        self._uncommitted = committed
        transaction.on_commit(committed)

    def _is_sound(self) -> bool:
        """Whether what was read is committed, or belongs to this very transaction and has not been rolled back."""
        awaited = self._uncommitted
        return awaited is None or any(awaited in hook for hook in connection.run_on_commit)


class _Cache:
    def __init__(self) -> None:
        self.clear()
        os.register_at_fork(after_in_child=self.clear)

    def clear(self) -> None:
        self._lock = threading.Lock()
        self._people: OrderedDict[int, dict[type, _Slot[Any]]] = OrderedDict()  # the least recently used first
        self._bytes: dict[int, int] = {}

    def slot(self, person: Person, kind: type[Index]) -> _Slot[Index]:
        with self._lock:
            self._drop_idle()
            slots = self._people.setdefault(person.pk, {})
            self._people.move_to_end(person.pk)
            slot = slots.get(kind) or slots.setdefault(kind, _Slot(kind))
            slot.used = time.monotonic()
            return slot

    def weigh(self, person: Person) -> None:
        with self._lock:
            if person.pk not in self._people:
                return
            self._bytes[person.pk] = sum(slot.bytes for slot in self._people[person.pk].values())
            largest = max(self._bytes, key=self._bytes.__getitem__)
            excess = sum(self._bytes.values()) - self._bytes[largest] - MOST_BYTES
            for pk in list(self._people) if excess > 0 else ():
                if excess > 0 and pk not in (largest, person.pk):
                    excess -= self._drop(pk)

    def _drop_idle(self) -> None:
        since = time.monotonic() - IDLE_SECONDS
        while self._people:
            pk, slots = next(iter(self._people.items()))
            if any(slot.used > since for slot in slots.values()):
                return
            self._drop(pk)

    def _drop(self, pk: int) -> int:
        del self._people[pk]
        return self._bytes.pop(pk, 0)


_cache = _Cache()


@contextmanager
def open_memories(person: Person) -> Iterator[MemoryIndex]:
    """The user's index, at least as new as `person`, with other threads shut out."""
    with _open(person, MemoryIndex, (person.revision, person.changed_at)) as slot:
        yield slot.index


@contextmanager
def open_messages(person: Person) -> Iterator[MessageIndex]:
    with _open(person, MessageIndex, (person.revision, person.changed_at)) as slot:
        yield slot.index


@contextmanager
def open_indexes(person: Person) -> Iterator[tuple[MemoryIndex, MessageIndex]]:
    """Both, the messages at least as new as the memories that quote them."""
    with (
        _open(person, MemoryIndex, (person.revision, person.changed_at)) as memories,
        _open(person, MessageIndex, memories.stamp) as messages,
    ):
        while memories.index.model != messages.index.model:  # re-embedded between the two
            memories.catch_up(person, None)
            messages.catch_up(person, None)
        yield memories.index, messages.index


@contextmanager
def _open(person: Person, kind: type[Index], wanted: Stamp | None) -> Iterator[_Slot[Index]]:
    slot = _cache.slot(person, kind)
    with slot.lock:
        slot.catch_up(person, wanted)
        if slot.bytes != (size := slot.index.bytes):
            slot.bytes = size
            _cache.weigh(person)
        yield slot
