"""From relevance to the final order: the space's weights, the clock, near-duplicates and disputes."""

from datetime import datetime
from typing import Any

import numpy as np

from memories.index import MemoryIndex
from memories.index.arrays import Positions, Scores
from memories.index.memories import TYPES
from memories.recall.calibration import Scale
from memories.recall.candidates import Candidates
from memories.recall.records import Why
from memories.recall.relevance import as_share
from memories.space_settings import SpaceSettings

RECENCY_HALF_LIFE = 30 * 86_400  # seconds
DEMOTED = 0.9
PAST = 0.9
REPEATED = 0.8
NEAR_DUPLICATE = 0.93  # of the way from unrelated to identical


class Ranking:
    """Scores for some candidates, which are referred to by their place in `candidates`."""

    def __init__(
        self, memories: MemoryIndex, candidates: Candidates, *, settings: SpaceSettings, at: datetime, focus: Scores
    ) -> None:
        self._memories, self._candidates, self._focus = memories, candidates, focus
        positions = candidates.positions
        last_day = memories.last_day.values[positions]
        self._past = (memories.type.values[positions] == TYPES["state"]) & (last_day > 0) & (last_day < at.toordinal())
        self._relevance = as_share(candidates.relevance.total, candidates.best)
        # Counted back from the newest candidate, so that recency still orders a history that ended long ago.
        repeated = memories.repeated.values[positions].clip(max=at.timestamp())
        self._recency = np.exp2((repeated - repeated.max(initial=-np.inf)) / RECENCY_HALF_LIFE)
        self._importance = memories.importance.values[positions]
        self._standing = np.where(memories.demoted.values[positions], DEMOTED, 1) * np.where(self._past, PAST, 1)
        self._novelty = np.ones(len(positions))
        weighted = (
            settings.relevance_weight * self._relevance
            + settings.recency_weight * self._recency
            + settings.importance_weight * self._importance
        )
        self.scores = weighted * focus * self._standing

    def choose(self, limit: int, scale: Scale) -> list[int]:
        """The best of the relevant candidates, each followed or led by the memories that dispute it."""
        relevant = np.flatnonzero(self._candidates.relevant)
        self._lower_repeats(self._best_first(relevant)[: 3 * limit], scale)
        place_of = {position: place for place, position in enumerate(self._candidates.positions.tolist())}
        chosen: dict[int, None] = {}
        for place in self._best_first(relevant).tolist():
            if len(chosen) >= limit:
                break
            if place in chosen:
                continue
            sides = [place]
            if rivals := self._memories.rivals_of(self._candidates.positions[place]):
                sides += [place_of[rival] for rival in rivals if rival in place_of and place_of[rival] not in chosen]
                sides.sort(key=self._age, reverse=True)
                self.scores[sides] = self.scores[place]
            chosen |= dict.fromkeys(sides)
        return list(chosen)[:limit]

    def describe(self, places: list[int]) -> list[tuple[int, dict[str, Any]]]:
        """The position of each in the index, with its `score`, `why` and `past`."""
        parts = (self._recency, self._importance, self._focus, self._standing, self._novelty)
        table = np.array([self.scores, self._relevance, *self._candidates.relevance, *parts])[:, places].round(4)
        positions, past = self._candidates.positions[places].tolist(), self._past[places].tolist()
        return [
            (position, {"score": score, "why": Why(**dict(zip(Why.model_fields, why, strict=True))), "past": is_past})
            for position, is_past, (score, *why) in zip(positions, past, table.T.tolist(), strict=True)
        ]

    def _best_first(self, places: Positions) -> Positions:
        return places[np.argsort(-self.scores[places], kind="stable")]

    def _age(self, place: int) -> tuple[float, int]:
        position = self._candidates.positions[place]
        return self._memories.repeated.values[position], position

    def _lower_repeats(self, places: Positions, scale: Scale) -> None:
        """Also the further facts of one message: they rise together, and would crowd out all others."""
        if len(places) < 2:
            return
        positions = self._candidates.positions[places]
        vectors = self._memories.vectors.take(positions)
        alike = vectors @ vectors.T > scale.unrelated + NEAR_DUPLICATE * (1 - scale.unrelated)
        repeats = alike.argmax(axis=1) < np.arange(len(places))  # the first one like it is not itself
        quoted: set[int] = set()
        for rank, position in enumerate(positions.tolist()):
            messages = {citation.message_id for citation in self._memories.citations[position]}
            if messages and messages <= quoted:
                repeats[rank] = True
            quoted |= messages
        self._novelty[places[repeats]] = REPEATED
        self.scores *= self._novelty
