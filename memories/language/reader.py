"""What a language must know to turn chat into third-person sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Protocol

from memories.statements import Turn


class Cue(StrEnum):
    """What the grammar of a clause shows. The engine weighs cues; a reader only reports them."""

    PERSONAL = auto()  # about the speaker, or their people and things, also where "I" is left out
    QUESTION = auto()
    COMMAND = auto()  # a one-off request to the assistant
    STANDING = auto()  # a request that sets something up: a booking, a reminder, "always ..."
    ADDRESSED = auto()  # about the listener
    HYPOTHETICAL = auto()
    HEDGED = auto()  # "might", 也许, also from a nearby "not sure yet"
    VAGUE = auto()  # its subject or object cannot be told: "that thing", 那个
    REPLY = auto()  # completed from the question before it
    FOLLOW_UP = auto()  # completed from what the speaker has just said
    CHANGE = auto()  # "now", "no longer", 改成, 其实
    CAUSAL = auto()
    EMPHATIC = auto()


@dataclass(frozen=True, slots=True)
class Clause:
    """The words `turn.text[start:end]`, and the same as a third-person sentence that stands alone."""

    start: int
    end: int
    content: str
    subject: str
    action: str
    cues: frozenset[Cue]


class Reader(Protocol):
    def read(self, turn: Turn, earlier: Sequence[Turn]) -> list[Clause]:
        """Cut a user's turn into clauses of one fact each, in order. Relative dates stay as they were said."""

    def split(self, sentence: str) -> list[str]:
        """The facts of a third-person sentence, each with its subject restored. One fact gives one part."""

    def describe(self, sentence: str) -> tuple[str, str]:
        """The subject and action of a third-person sentence."""

    def ask(self, sentence: str) -> str:
        """The question to put to the user that would settle a hedged or vague third-person sentence."""

    def affirm(self, sentence: str) -> str:
        """A hedged third-person sentence as it reads once it is confirmed, with nothing else changed."""

    def is_negated(self, text: str) -> bool:
        """Whether the text denies something. Set phrases ("can't wait", 不错) do not count."""

    def is_first_person(self, text: str) -> bool:
        """Whether the text still says "I" or "we" outside quotation marks and titles."""
