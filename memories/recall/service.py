"""Recall and search, for every interface. Each sees at least what was written before `person` was read."""

import numpy as np

from memories.index import MemoryIndex, MessageIndex, opened
from memories.index.arrays import best_first
from memories.models import Person
from memories.recall.candidates import find_candidates, held, of_types
from memories.recall.query import read_query
from memories.recall.ranking import Ranking
from memories.recall.records import Explanation, FoundMessage, RecalledMemory, found_message, recalled_memory
from memories.recall.relevance import level_off, message_relevance
from memories.recall.request import RecallRequest, local_time


def recall_memories(*, person: Person, request: RecallRequest, counts_as_use: bool = True) -> list[RecalledMemory]:
    at = local_time(request.at, person.space)
    as_of = request.as_of and local_time(request.as_of, person.space)
    query = read_query(request.query, task=request.task, at=at, model=person.embedding_model)
    with opened(person, MemoryIndex) as memories, opened(person, MessageIndex) as messages:
        allowed = held(memories, as_of) & of_types(memories, request)
        candidates = find_candidates(memories, messages, query, allowed=allowed, limit=request.limit)
        focus = np.ones(len(candidates.positions), np.float32)
        ranking = Ranking(memories, candidates, settings=person.space.settings, at=as_of or at, focus=focus)
        places = ranking.choose(request.limit, query.scale)
        return [
            recalled_memory(
                memories,
                messages,
                candidates.positions[place],
                score=round(ranking.scores[place], 4),
                why=why,
                past=bool(ranking.past[place]),
            )
            for place, why in zip(places, ranking.explain(places), strict=True)
        ]


def explain_recall(*, person: Person, request: RecallRequest) -> Explanation:
    return Explanation(memories=recall_memories(person=person, request=request, counts_as_use=False), missed=[])


def search_messages(*, person: Person, request: RecallRequest) -> list[FoundMessage]:
    asked = read_query(
        request.query, task=request.task, at=local_time(request.at, person.space), model=person.embedding_model
    )
    with opened(person, MessageIndex) as messages:
        total = message_relevance(messages, asked).total
        best = best_first(total, request.limit)
        return [
            found_message(messages, position, score=score)
            for position, score in zip(best.tolist(), level_off(total[best]).tolist(), strict=True)
        ]
