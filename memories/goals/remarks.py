"""The memories and questions that can bear on a goal. Each row of an index is read once."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal
from uuid import UUID

from memories.goals.cues import Stance, seeks_help, stance_of, states_aim
from memories.index import MemoryIndex, MessageIndex
from memories.language.concepts import Concept, read_concepts
from memories.language.sentences import sentences

MOST_QUESTIONS = 300  # the latest are kept
LONGEST_ASKING = 600  # a longer message is mostly something pasted


@dataclass(frozen=True, eq=False)
class Remark:
    kind: Literal["aims", "asks"] | Stance
    id: UUID | int  # a memory's, or for a question its message's
    position: int  # in its index
    text: str
    at: datetime

    @cached_property
    def concepts(self) -> tuple[Concept, ...]:
        return read_concepts(self.text)

    @cached_property
    def matter(self) -> dict[str, Concept]:
        return matter_of(self.concepts)

    @property
    def has_object(self) -> bool:
        """Not so a bare "does not want to"."""
        return any(word.role != "idle" and "cue" not in word.tags for word in self.concepts)

    @cached_property
    def fields(self) -> frozenset[str]:
        return fields_of(self.concepts)


def matter_of(concepts: tuple[Concept, ...]) -> dict[str, Concept]:
    """The words that tell what a text is about, by key. A Chinese compound also tells by its head: 高风险, 风险."""
    telling = [word for word in concepts if word.is_telling or (word.fields and word.role != "idle")]
    heads = {word.text[-2:]: word for word in telling if len(word.text) > 2 and not word.text.isascii()}
    return heads | {word.key: word for word in telling}


def fields_of(concepts: tuple[Concept, ...]) -> frozenset[str]:
    return frozenset(name for word in concepts for name in word.fields)


@dataclass
class Remarks:
    aims: list[Remark] = field(default_factory=list)
    stances: list[Remark] = field(default_factory=list)
    questions: list[Remark] = field(default_factory=list)
    _memories_read: int = 0
    _messages_read: int = 0

    def catch_up(self, memories: MemoryIndex, messages: MessageIndex) -> None:
        for position in range(self._memories_read, len(memories)):
            row = memories.rows[position]
            if states_aim(row.content):
                self.aims.append(Remark("aims", row.id, position, row.content, row.stated_at))
            elif stance := stance_of(row.content):
                self.stances.append(Remark(stance, row.id, position, row.content, row.stated_at))
        asked: list[Remark] = []
        for position in reversed(range(self._messages_read, len(messages))):
            message = messages.rows[position]
            if message.role == "user" and len(message.content) <= LONGEST_ASKING and len(asked) < MOST_QUESTIONS:
                question = next(filter(seeks_help, sentences(message.content)), None)
                asked += [Remark("asks", message.id, position, question, message.at)] if question else []
        self.questions = [*self.questions, *reversed(asked)][-MOST_QUESTIONS:]
        self._memories_read, self._messages_read = len(memories), len(messages)
