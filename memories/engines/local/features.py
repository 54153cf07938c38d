"""A clause as the numbers that the linear heads read. Training and extraction both come through here."""

import math
import re
import zlib
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from memories.embedding import encoder
from memories.language.constraints import pin_dates
from memories.language.folding import fold
from memories.language.reader import Clause, Cue
from memories.language.terms import terms
from memories.statements import Turn

# The sizes of the parts set how freely each is fitted under one penalty.
_VECTOR_SCALE = 6.0
_WORDING_SCALE = 1.5
_WORDING_BUCKETS = 4096

_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|\d+|[\u3400-\u9fff]")
_INNER_NAME = re.compile(r"(?<=[a-z,] )[A-Z][A-Za-z]|[\u3400-\u9fff] ?[A-Za-z]{2}")


@dataclass(frozen=True, slots=True)
class Candidate:
    """A clause that may be worth keeping. `content` has its dates pinned, as it would be stored."""

    clause: Clause
    quote: str
    content: str

    @classmethod
    def of(cls, clause: Clause, turn: Turn) -> "Candidate":
        return cls(clause, turn.text[clause.start : clause.end], pin_dates(clause.content, turn.at))


def features_of(candidate: Candidate) -> NDArray[np.float32]:
    # The store embeds this very text next, and finds it in the encoder's cache.
    (vector,) = encoder().encode([candidate.content])
    cues = [cue in candidate.clause.cues for cue in Cue]
    shape = [
        math.log1p(len(terms(candidate.quote))),
        any(character.isdigit() for character in candidate.quote),
        candidate.content != candidate.clause.content,
        bool(_INNER_NAME.search(candidate.quote)),
    ]
    return np.concatenate([vector * _VECTOR_SCALE, cues, shape, _wording(candidate.quote)], dtype=np.float32)


def _wording(quote: str) -> NDArray[np.float32]:
    """The speaker's words and pairs of words, hashed: "I bet" and "I bake" differ more here than in a vector."""
    tokens = ["0" if token.isdigit() else token for token in _TOKEN.findall(fold(quote))]
    grams = {*tokens, *map(" ".join, pairwise(["^", *tokens, "$"]))}
    counts = np.zeros(_WORDING_BUCKETS, dtype=np.float32)
    counts[[zlib.crc32(gram.encode()) % _WORDING_BUCKETS for gram in grams]] = _WORDING_SCALE / len(grams) ** 0.25
    return counts
