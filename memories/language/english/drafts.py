"""A clause on its way from the speaker's words to a sentence."""

from dataclasses import dataclass, field

from memories.language.english.tokens import Tokens
from memories.language.reader import Cue


@dataclass(slots=True)
class Draft:
    """Still in the first person. `start` and `end` are where it was said, however `tokens` are completed."""

    start: int
    end: int
    tokens: Tokens
    cues: set[Cue] = field(default_factory=set)
