"""Which rows hold which terms, and BM25 over them."""

from array import array
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from memories.index.arrays import Column, Scores

SATURATION = 1.2  # BM25's k1
LENGTH_DISCOUNT = 0.5  # BM25's b
TERM_BYTES = 200  # its string, its array and its slot in the dictionary


class WordMatch(NamedTuple):
    scores: Scores  # a row of usual length that holds a term once gets that term's weight times its rarity
    possible: float  # what such a row would get for holding every term


class Postings:
    def __init__(self) -> None:
        self._rows: dict[str, array[int]] = {}  # position, count, position, count, ...
        self._lengths = Column(np.float32)
        self._total_length = 0
        self._entries = 0

    @property
    def bytes(self) -> int:
        return len(self._rows) * TERM_BYTES + self._entries * 8

    def extend(self, documents: Iterable[list[str]]) -> None:
        lengths = []
        for position, terms in enumerate(documents, len(self._lengths.values)):
            counts = Counter(terms)
            for term, count in counts.items():
                if term in self._rows:
                    self._rows[term].extend((position, count))
                else:
                    self._rows[term] = array("i", (position, count))
            lengths.append(len(terms))
            self._entries += len(counts)
        self._lengths.extend(lengths)
        self._total_length += sum(lengths)

    def frequency(self, term: str) -> int:
        return len(self._rows.get(term, ())) // 2

    def match(self, weights: Mapping[str, float]) -> WordMatch:
        """Rarity is 1 for a term that one row holds, and near 0 for one that all of many rows hold."""
        size = len(self._lengths.values)
        frequencies = np.array([self.frequency(term) for term in weights], np.intp)
        rarity = np.log((size + 10) / np.maximum(frequencies, 1)) / np.log(size + 10)
        worth = rarity * np.fromiter(weights.values(), float)
        entries = np.frombuffer(b"".join(self._rows.get(term, b"") for term in weights), np.intc)
        positions, counts = entries[::2], entries[1::2]
        relative_length = self._lengths.values[positions] * (size / max(self._total_length, 1))
        damping = SATURATION * (1 - LENGTH_DISCOUNT + LENGTH_DISCOUNT * relative_length)
        gains = np.repeat(worth, frequencies) * counts * (SATURATION + 1) / (counts + damping)
        return WordMatch(np.bincount(positions, gains, size).astype(np.float32), float(worth.sum()))
