"""Which rows hold which terms, and BM25 over them."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from memories.index.arrays import Column, Scores
from memories.language.thesaurus import is_tag

Numbers = NDArray[Any]

SATURATION = 1.2  # BM25's k1
LENGTH_DISCOUNT = 0.5  # BM25's b
FEW_ROWS = 3  # added to the count, so that a word is not worthless for being in both of two rows
TERM_BYTES = 200  # its string, its array and its slot in the dictionary


class WordMatch(NamedTuple):
    scores: Scores  # a row of usual length that holds a term once gets that term's weight times its rarity
    possible: float  # what such a row would get for holding every term

    @property
    def tempered(self) -> Scores:
        """Between the sum, which grows with any long query, and the share, which a long query never reaches."""
        return self.scores / max(self.possible, 1) ** 0.5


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

    def log_lengths(self) -> Scores:
        """0 for a row of usual length; a long row counts as no more than twice that."""
        usual = self._total_length / max(len(self._lengths.values), 1)
        return np.log(((self._lengths.values + 2) / (usual + 2)).clip(max=2))

    def match(self, weights: Mapping[str, float]) -> WordMatch:
        frequencies, positions, counts = self._look_up(weights)
        return _bm25(weights, frequencies, positions, counts, self._lengths.values)

    def match_groups(self, weights: Mapping[str, float], groups: NDArray[np.intp]) -> WordMatch:
        """For each row, the score of its whole group read as one text. Groups are numbered from 0."""
        frequencies, positions, counts = self._look_up(weights)
        lengths = np.bincount(groups, self._lengths.values)
        cells = np.repeat(np.arange(len(weights)) * len(lengths), frequencies) + groups[positions]
        table = np.bincount(cells, counts, len(weights) * len(lengths)).reshape(len(weights), len(lengths))
        terms, found = table.nonzero()
        match = _bm25(weights, np.bincount(terms, minlength=len(weights)), found, table[terms, found], lengths)
        return WordMatch(match.scores[groups], match.possible)

    def _look_up(self, terms: Iterable[str]) -> tuple[Numbers, Numbers, Numbers]:
        """How many rows hold each term; then, term after term, which rows and how often."""
        lists = [self._rows.get(term, b"") for term in terms]
        entries = np.frombuffer(b"".join(lists), np.intc)
        return np.array([len(rows) // 2 for rows in lists], np.intp), entries[::2], entries[1::2]


def _bm25(
    weights: Mapping[str, float], frequencies: Numbers, positions: Numbers, counts: Numbers, lengths: Numbers
) -> WordMatch:
    # Rarity is 1 for a term that one row holds, and near 0 for one that all of many rows hold.
    size = len(lengths)
    rarity = 1 - np.log(np.maximum(frequencies, 1)) / math.log(size + FEW_ROWS)
    worth = rarity * np.fromiter(weights.values(), float)
    stretch = SATURATION * LENGTH_DISCOUNT * size / max(lengths.sum(), 1)
    damping = lengths[positions] * stretch + SATURATION * (1 - LENGTH_DISCOUNT)
    gains = np.repeat(worth * (SATURATION + 1), frequencies) * counts / (counts + damping)
    # A query is not the harder to satisfy for having synonyms that nobody used.
    counted = [frequency or not is_tag(term) for term, frequency in zip(weights, frequencies.tolist(), strict=True)]
    return WordMatch(np.bincount(positions, gains, size).astype(np.float32), float(worth @ np.array(counted, bool)))
