"""The memories within reach of one question."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from uuid import UUID

import numpy as np

from memories.answering.evidence import Evidence, gather_evidence
from memories.embedding import encoder
from memories.index import MemoryIndex, MessageIndex, open_indexes
from memories.models import Person
from memories.recall import RecalledMemory, RecallRequest
from memories.recall.calibration import scale_of
from memories.recall.candidates import Candidates, cache_key, find_candidates, held
from memories.recall.query import Query, read_query
from memories.recall.ranking import Ranking
from memories.recall.records import recalled_memory

MOST_WEIGHED = 8


@dataclass
class Shelf:
    """It reaches under recall's floor: the rules have their own, stricter test of what bears on a question."""

    person: Person
    request: RecallRequest
    _queries: dict[str, Query] = field(default_factory=dict, init=False)  # by embedding model

    def evidence(self) -> list[Evidence]:
        self._query(self.person.embedding_model)  # embedded before the index is held up
        with open_indexes(self.person) as (memories, messages):
            candidates = self._candidates(memories, messages)
            best = zip(candidates.positions[:MOST_WEIGHED].tolist(), candidates.relevance.total.tolist(), strict=False)
            return gather_evidence(memories, messages, dict(best))

    def records(self, ids: Iterable[UUID]) -> list[RecalledMemory]:
        """Those that are still in force."""
        if not (ids := list(dict.fromkeys(ids))):
            return []
        with open_indexes(self.person) as (memories, messages):
            wanted = [memories.positions[pk] for pk in ids if pk in memories.positions]
            candidates = self._candidates(memories, messages)
            if not set(wanted) <= set(candidates.positions.tolist()):
                allowed = held(memories, None) & np.isin(np.arange(len(memories)), wanted)
                query = self._query(memories.model)
                candidates = find_candidates(memories, messages, query, allowed=allowed, limit=len(wanted))
            places = {position: place for place, position in enumerate(candidates.positions.tolist())}
            unfocused = np.ones(len(places), np.float32)
            settings, at = self.person.space.settings, self.request.asked_at
            ranking = Ranking(memories, candidates, settings=settings, at=at, focus=unfocused)
            described = ranking.describe([places[position] for position in wanted if position in places])
            return [recalled_memory(memories, messages, position, **scoring) for position, scoring in described]

    def asking(self, query: str) -> "Shelf":
        return replace(self, request=replace(self.request, query=query))

    def likeness(self, one: str, other: str) -> float:
        vectors = encoder(self.person.embedding_model).encode([one, other])
        return float(scale_of(self.person.embedding_model).apply(vectors[0] @ vectors[1]))

    def _query(self, model: str) -> Query:
        if model not in self._queries:
            self._queries[model] = read_query(self.request, model=model)
        return self._queries[model]

    def _candidates(self, memories: MemoryIndex, messages: MessageIndex) -> Candidates:
        query = self._query(memories.model)
        if (key := cache_key(query, self.request)) not in memories.results:
            allowed = held(memories, None)
            memories.results[key] = find_candidates(
                memories, messages, query, allowed=allowed, limit=self.request.limit
            )
        candidates: Candidates = memories.results[key]
        return candidates
