"""How well each memory or message answers a query. Nothing here depends on the clock."""

from datetime import date
from typing import NamedTuple

import numpy as np

from memories.index import MemoryIndex, MessageIndex
from memories.index.arrays import Mask, Positions, Scores
from memories.index.corpus import Corpus
from memories.language.terms import terms
from memories.recall.query import Query

WORDS = 0.7
SPEAKER = 0.3
TIME = 0.4
NEIGHBOURS = 0.3
CONTEXT = 0.7
DAY = 86_400
EPOCH_DAY = date(1970, 1, 1).toordinal()


class Relevance(NamedTuple):
    meaning: Scores
    words: Scores
    context: Scores
    speaker: Scores
    time: Scores

    @property
    def total(self) -> Scores:
        return self.meaning + self.words + self.context + self.speaker + self.time

    def at(self, positions: Positions) -> "Relevance":
        return Relevance(*(part[positions] for part in self))


def message_relevance(messages: MessageIndex, query: Query) -> Relevance:
    found = _match(messages, query)
    own = np.append((found.meaning + found.words).clip(min=0), np.float32(0))  # the last stands for no message
    return found._replace(context=NEIGHBOURS * np.maximum(own[messages.previous], own[messages.following]))


def memory_relevance(memories: MemoryIndex, messages: MessageIndex, query: Query, allowed: Mask) -> Relevance:
    found, said = _match(memories, query), message_relevance(messages, query)
    quoted = np.append(said.meaning + said.words + said.context, np.float32(0))[messages.find(memories.cited)]
    context = np.zeros(len(memories), np.float32)
    np.maximum.at(context, memories.citing, quoted)
    return found._replace(context=CONTEXT * context)


def _match(corpus: Corpus, query: Query) -> Relevance:
    unrelated, related = query.scale
    meaning = (corpus.vectors.dot(query.vector) - unrelated) / (related - unrelated)
    words = corpus.postings.match(query.weights)
    named = np.array([bool(name) and set(terms(name)) <= query.weights.keys() for name in corpus.speakers], np.float32)
    time = np.zeros(len(corpus), np.float32)
    if query.period:
        day = (corpus.said.values + query.utc_offset) // DAY + EPOCH_DAY
        time[(day >= query.period[0].toordinal()) & (day <= query.period[1].toordinal())] = TIME
    return Relevance(
        meaning,
        WORDS * words.scores / max(words.possible, 1) ** 0.5,
        np.zeros(len(corpus), np.float32),
        SPEAKER * named[corpus.speaker.values],
        time,
    )


def level_off(total: Scores) -> Scores:
    """From 0 towards 1, keeping the order."""
    return 1 - np.exp(-total.clip(min=0) / 2)
