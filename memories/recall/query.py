"""Reading a query: its meaning, its words and the days that it points at."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from memories.embedding import encoder
from memories.index.arrays import Scores
from memories.language.constraints import read_period
from memories.language.small_talk import is_small_talk
from memories.language.terms import terms
from memories.language.thesaurus import tags_of
from memories.recall.calibration import Scale, scale_of
from memories.recall.request import RecallRequest

READ_CHARACTERS = 1000
TASK_WEIGHT = 0.35
SYNONYM_WEIGHT = 0.6


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    vector: Scores
    scale: Scale
    weights: dict[str, float]  # of its terms, and of their synonyms' tags
    period: tuple[date, date] | None
    utc_offset: float  # the asker's, in seconds
    small_talk: bool


def abridge(text: str) -> str:
    """The question in a long message stands at its beginning or its end, around whatever was pasted."""
    half = READ_CHARACTERS // 2
    return text if len(text) <= READ_CHARACTERS else f"{text[:half]}\n{text[-half:]}"


def read_query(request: RecallRequest, *, model: str) -> Query:
    text, task, at = abridge(request.query), abridge(request.task).strip(), request.asked_at
    vector = encoder(model).encode([text])[0]
    if task:
        vector = vector + TASK_WEIGHT * encoder(model).encode([task])[0]
        vector /= np.linalg.norm(vector)
    offset = at.utcoffset()
    return Query(
        text=text,
        vector=vector,
        scale=scale_of(model),
        weights=_weigh(task, TASK_WEIGHT) | _weigh(text, 1.0),
        period=read_period(text, at),
        utc_offset=offset.total_seconds() if offset else 0,
        small_talk=is_small_talk(text),
    )


def _weigh(text: str, weight: float) -> dict[str, float]:
    words = terms(text)
    return dict.fromkeys(words, weight) | {tag: weight * SYNONYM_WEIGHT for word in words for tag in tags_of(word)}
