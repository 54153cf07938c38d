"""The floor under which nothing is recalled."""

from memories.index import MemoryIndex
from memories.index.arrays import Mask, Positions
from memories.recall.query import Query
from memories.recall.relevance import Relevance

FLOOR = 0.45


def above_floor(memories: MemoryIndex, positions: Positions, found: Relevance, query: Query) -> Mask:
    return (found.meaning + found.words > FLOOR) & (not query.small_talk)
