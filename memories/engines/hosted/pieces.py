"""Cut turns into batches that fit one call, and show them to a model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from memories.statements import Turn

BATCH_CHARACTERS = 12_000
BATCH_PIECES = 60
ASSISTANT_CHARACTERS = 2_000

# Best first: a line or sentence, a clause, a word.
_BREAKS = [re.compile(pattern) for pattern in (r"[\n。！？]|[.!?]\s", r"[，；、]|[,;]\s", r"\s")]


@dataclass(frozen=True, slots=True)
class Piece:
    """`text` is the part of `turn`, at `position` in its passage, that begins at `start`."""

    turn: Turn
    position: int
    start: int
    text: str

    @property
    def from_user(self) -> bool:
        return self.turn.role == "user"

    def show(self) -> dict[str, object]:
        shown: dict[str, object] = {"role": self.turn.role, "at": self.turn.at.isoformat(timespec="minutes")}
        if self.turn.name:
            shown["name"] = self.turn.name
        if self.start:
            shown["continued"] = True
        return shown | {"text": self.text}

    def halve(self) -> tuple["Piece", "Piece"]:
        """Cut near the middle, where a fact is least likely to be cut in two."""
        size = len(self.text)
        cut = size // 2
        for pattern in _BREAKS:
            if ends := [match.end() for match in pattern.finditer(self.text, size // 4, size * 3 // 4)]:
                cut = min(ends, key=lambda end: abs(end - size // 2))
                break
        return replace(self, text=self.text[:cut]), replace(self, start=self.start + cut, text=self.text[cut:])


def cut_pieces(turns: Sequence[Turn]) -> list[Piece]:
    """All that users said, and the gist of the assistant's turns. System prompts and tool output are never sent."""
    pieces: list[Piece] = []
    for position, turn in enumerate(turns):
        if turn.role == "user" and turn.text.strip():
            pieces += _fit(Piece(turn, position, 0, turn.text))
        elif turn.role == "assistant" and turn.text.strip():
            pieces.append(Piece(turn, position, 0, abridge(turn.text, ASSISTANT_CHARACTERS)))
    return pieces


def batch_pieces(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    batch: list[Piece] = []
    size = 0
    for piece in pieces:
        if size + len(piece.text) > BATCH_CHARACTERS or len(batch) == BATCH_PIECES:
            yield batch
            batch, size = [], 0
        batch.append(piece)
        size += len(piece.text)
    if batch:
        yield batch


def abridge(text: str, limit: int) -> str:
    """Keep both ends of context: the topic is at the start, and the question at the end."""
    return text if len(text) <= limit else f"{text[: limit // 2]}[…]{text[-limit // 2 :]}"


def _fit(piece: Piece) -> list[Piece]:
    if len(piece.text) <= BATCH_CHARACTERS:
        return [piece]
    return [part for half in piece.halve() for part in _fit(half)]
