"""Reading and correcting goals, for every interface."""

from uuid import UUID

import numpy as np
from django.utils.translation import gettext as _

from memories.embedding import encoder
from memories.errors import Invalid, NotFound
from memories.goals.grouping import Group, goal_in_hand, turns_of
from memories.goals.records import GoalRecord
from memories.goals.remarks import fields_of, matter_of
from memories.goals.survey import Survey, open_survey
from memories.index.messages import NONE
from memories.language.concepts import read_concepts
from memories.language.secrets import mask_secrets
from memories.language.small_talk import is_small_talk
from memories.models import GoalCorrection, Person
from memories.recall import RecallRequest
from memories.recall.calibration import scale_of
from memories.recall.query import abridge
from memories.statements import MAX_STATEMENT_CHARACTERS
from memories.store import Changes, write

TOPIC = 1.1  # how related a query must be to a goal, with what the next three add
SHARED_WORD, SHARED_FIELD, IN_HAND = 0.7, 0.85, 0.9
IN_HAND_TURNS = 6


def list_goals(*, person: Person) -> list[GoalRecord]:
    with open_survey(person) as survey:
        return [survey.record(goal) for goal in survey.goals()]


def goal_of_query(*, person: Person, request: RecallRequest) -> GoalRecord | None:
    """The goal that is the topic, if one is."""
    with open_survey(person) as survey:
        query = abridge(request.query)
        if not survey.candidates or request.as_of or is_small_talk(query):
            return None
        in_hand = _goal_in_hand(survey, request)
        scores = {goal: _relatedness(survey, goal, query, is_in_hand=goal is in_hand) for goal in survey.candidates}
        for goal in sorted(scores, key=lambda goal: -scores[goal]):
            if scores[goal] >= TOPIC and survey.wording(goal, "goal"):
                return survey.record(goal)
    return None


def correct_goal(*, person: Person, goal_id: UUID, tendency_id: UUID | None = None, text: str, actor: str) -> None:
    """Reword a goal, or one of its tendencies. The wording lasts as long as what it was made on."""
    wording = mask_secrets(" ".join(text.split()))
    if not 0 < len(wording) <= MAX_STATEMENT_CHARACTERS:
        message = _("The wording needs 1 to %(most)d characters.") % {"most": MAX_STATEMENT_CHARACTERS}
        raise Invalid(message, field="text" if tendency_id else "name")
    _correct(person, goal_id, tendency_id, wording, actor)


def remove_goal(*, person: Person, goal_id: UUID, tendency_id: UUID | None = None, actor: str) -> None:
    """It is no goal, or no tendency, and stays none when it is said again. The memories behind it are kept."""
    _correct(person, goal_id, tendency_id, "", actor)


def _correct(person: Person, goal_id: UUID, tendency_id: UUID | None, text: str, actor: str) -> None:
    target = GoalCorrection.Target.TENDENCY if tendency_id else GoalCorrection.Target.GOAL

    def plan(changes: Changes) -> None:
        with open_survey(changes.person) as survey:
            group = _with_id(survey.goals(), goal_id)
            if tendency_id:
                group = _with_id(survey.tendencies(group), tendency_id)
        for remark in group.remarks:
            basis = {"message_id" if remark.kind == "asks" else "memory_id": remark.id}
            changes.add(GoalCorrection(target=target, text=text, at=changes.now, rows=len(group.remarks), **basis))
        changes.audit(actor=actor, action=f"{'correct' if text else 'remove'}_{target}", target=group.id)

    write(person, plan)


def _with_id(groups: list[Group], pk: UUID) -> Group:
    for group in groups:
        if group.id == pk:
            return group
    raise NotFound(_("This user has nothing with that id."))


def _goal_in_hand(survey: Survey, request: RecallRequest) -> Group | None:
    messages = survey.messages
    ends = np.flatnonzero(messages.within(request.conversation) & (messages.following == NONE))
    if request.conversation is None or not len(ends):
        return None
    raised = {
        turn: goal
        for goal in survey.candidates
        for remark in goal.remarks
        for turn in turns_of(remark, survey.memories, messages)
    }
    return goal_in_hand(int(ends[-1]), raised, messages, IN_HAND_TURNS)


def _relatedness(survey: Survey, goal: Group, query: str, *, is_in_hand: bool) -> float:
    index = survey.messages if goal.word else survey.memories
    vectors = index.vectors.take(np.array([remark.position for remark in goal.remarks[-3:]]))
    concepts = read_concepts(query)
    fields = fields_of(concepts)
    return float(scale_of(index.model).apply((vectors @ encoder(index.model).encode([query])[0]).mean())) + max(
        SHARED_WORD * (not goal.matter.isdisjoint(matter_of(concepts))) + SHARED_FIELD * bool(fields & goal.fields),
        IN_HAND * (is_in_hand and not fields),
    )
