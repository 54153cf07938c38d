"""Request bodies of unstated length, and bodies that were refused before they were read."""

import io
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO, Any

from memories.errors import TooLarge

BLOCK_BYTES = 1 << 16
DRAIN_SECONDS = 30


class CappedBody(io.RawIOBase):
    """What the client sends, with a refusal in place of anything past `limit`."""

    def __init__(self, stream: IO[bytes], *, limit: int) -> None:
        self._stream, self._limit, self._count = stream, limit, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._stream.read(len(buffer))
        self._count += len(block)
        if self._count > self._limit:
            raise TooLarge(f"This request has at most {self._limit >> 20} MB.")
        buffer[: len(block)] = block
        return len(block)


def answer_then_drain(answer: Iterable[bytes], unread: IO[bytes]) -> Iterator[bytes]:
    """Most clients send the whole body before they read, and would see only a broken pipe if it were left unread."""
    try:
        yield from answer
    finally:
        answer.close()  # type: ignore[attr-defined]
    deadline = time.monotonic() + DRAIN_SECONDS
    with suppress(OSError):
        while time.monotonic() < deadline and unread.read(BLOCK_BYTES):
            pass
