"""Which memories are worth ranking. The answer holds until the user changes, so it is cached."""

from datetime import datetime

import numpy as np

from memories.index import MemoryIndex, MessageIndex
from memories.index.arrays import Mask, best_first
from memories.index.memories import STATUSES, TYPES
from memories.recall.query import Query
from memories.recall.ranking import Candidates
from memories.recall.relevance import FLOOR, memory_relevance
from memories.recall.request import RecallRequest

LEAST_CANDIDATES = 100


def held(memories: MemoryIndex, as_of: datetime | None) -> Mask:
    """The memories in force now, or at a time. What has been archived since still held then."""
    if as_of is None:
        return memories.status.values == STATUSES["active"]
    return (memories.said.values <= as_of.timestamp()) & (as_of.timestamp() < memories.valid_until.values)


def find_candidates(
    memories: MemoryIndex, messages: MessageIndex, query: Query, *, allowed: Mask, limit: int
) -> Candidates:
    relevance = memory_relevance(memories, messages, query)
    best = best_first(np.where(allowed, relevance.total, -np.inf), max(LEAST_CANDIDATES, limit))
    best = best[allowed[best]]
    rivals = [memories.positions.get(rival) for position in best.tolist() for rival in memories.rows[position].rivals]
    if missing := [position for position in {*rivals} - {None, *best.tolist()} if allowed[position]]:
        best = np.append(best, missing)
    found = relevance.at(best)
    return Candidates(best, found, (found.meaning + found.words > FLOOR) & (not query.small_talk))


def of_types(memories: MemoryIndex, request: RecallRequest) -> Mask:
    wanted = np.array([not request.types or name in request.types for name in TYPES])
    return wanted[memories.type.values]
