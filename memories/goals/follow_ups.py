"""Having a hosted model foresee the next questions about a new goal, and answer them before they are asked."""

import logging
from collections.abc import Sequence
from uuid import UUID

from memories.answering.hosted import ask_model
from memories.engines.base import Engine, EngineError
from memories.engines.hosted.engine import HostedEngine
from memories.goals.records import GoalRecord
from memories.goals.service import list_goals
from memories.goals.survey import prepared_follow_ups
from memories.index import open_memories
from memories.models import FollowUp, Person
from memories.recall import RecallRequest, recall_memories
from memories.store import locked, raise_revision

logger = logging.getLogger(__name__)

MOST_MEMORIES = 10


def prepare_follow_ups(*, person: Person, engine: Engine) -> None:
    """For one goal that has had none, if the space has opted in. Call it outside any transaction."""
    if not (person.space.settings.context.prepare_follow_ups and isinstance(engine, HostedEngine)):
        return
    with locked(person) as current:
        person = current
    prepared = {row.goal_id for row in prepared_follow_ups(person)}
    goal = next((goal for goal in reversed(list_goals(person=person)) if goal.id not in prepared), None)
    if goal is None:
        return
    try:
        rows = _foresee(goal, _known_about(person, goal), engine)
    except EngineError as error:  # the memories are saved, and the user's next message brings another try
        logger.warning("Follow-ups could not be prepared: %s", error)
        return
    with locked(person) as current:
        # After an erasure, they may hold the very words that were erased.
        if current.reset_revision == person.reset_revision:
            for row in rows:
                row.person, row.space = current, current.space
            FollowUp.objects.of(current).bulk_create(rows)
            raise_revision(current)


def _known_about(person: Person, goal: GoalRecord) -> dict[UUID, str]:
    request = RecallRequest(query=goal.name, limit=MOST_MEMORIES)
    recalled = [memory.id for memory in recall_memories(person=person, request=request, counts_as_use=False)]
    ids = [*goal.memories, *(pk for tendency in goal.tendencies for pk in tendency.memories), *recalled]
    with open_memories(person) as index:
        return {pk: index.rows[index.positions[pk]].content for pk in ids if pk in index.positions}


def _foresee(goal: GoalRecord, known: dict[UUID, str], engine: HostedEngine) -> Sequence[FollowUp]:
    ids, texts = list(known), list(known.values())
    rows = []
    for question in engine.follow_ups(goal.name, texts):
        reply = ask_model(engine, question, texts)
        answer, cited = (reply.text, [ids[position] for position in reply.cited]) if reply else ("", [])
        rows.append(FollowUp(goal_id=goal.id, question=question, answer=answer, basis=ids, cited=cited))
    return rows or [FollowUp(goal_id=goal.id, basis=[])]
