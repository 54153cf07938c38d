"""The floor under which nothing is recalled. It is in the unit of `relevance`, so it holds for any model."""

import math

from memories.index.arrays import Mask
from memories.recall.query import Query
from memories.recall.relevance import Relevance

FLOOR = 0.8
FEW_MEMORIES = 10
CHANCE = 0.2  # for each e-fold of memories past a few: among many, one resembles any question by accident
PERSONAL = 0.4  # lower for a question about the user, or about a speaker by name
IN_PERIOD = 0.3  # the share of a match in time that counts: a date alone is not a topic
COMPANY = 0.3  # of the best total, from which a memory may follow one that has cleared the floor


def above_floor(found: Relevance, query: Query, *, among: int) -> Mask:
    evidence = found.meaning + found.words + IN_PERIOD * found.time
    floor = FLOOR - PERSONAL * (query.personal or bool(found.speaker.any()))
    clear = evidence >= floor + CHANCE * math.log(max(among / FEW_MEMORIES, 1))
    if query.small_talk or not clear.any():
        return clear & False
    total = found.total
    return clear | (total >= COMPANY * total.max()) & (evidence >= floor / 2)
