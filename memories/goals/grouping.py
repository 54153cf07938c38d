"""From single remarks to goals, and to the tendencies of each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from uuid import NAMESPACE_OID, UUID, uuid5

import numpy as np

from memories.goals.remarks import Remark, Remarks
from memories.index import MemoryIndex, MessageIndex
from memories.index.memories import STATUSES
from memories.index.messages import NONE
from memories.language import language_of
from memories.recall.calibration import Scale

RETURNS = 3  # on so many occasions a topic must come up
COHERENT = 0.8  # how related its questions must be, so that one word in three senses makes no topic
MOST_TOPICS = 5
REACH = 16  # for so many turns after a goal comes up, a remark with no topic of its own is about it
MOST_WORDINGS = 3

_KEEPS_ASKING = {"en": "Keeps asking about {}", "zh": "反复询问{}"}


@dataclass(frozen=True, eq=False)
class Group:
    """A goal or a tendency: remarks of one kind about one matter, oldest first."""

    remarks: Sequence[Remark]
    text: str
    word: str = ""  # the key that holds questions together

    @property
    def id(self) -> UUID:
        first = self.remarks[0].id
        return first if isinstance(first, UUID) else uuid5(NAMESPACE_OID, f"{first} {self.word}")

    @cached_property
    def matter(self) -> set[str]:
        return {self.word} if self.word else {key for remark in self.remarks for key in remark.matter}

    @cached_property
    def fields(self) -> set[str]:
        counts = Counter(name for remark in self.remarks for name in remark.fields)
        return {name for name, count in counts.items() if 2 * count >= len(self.remarks)}


def is_in_force(memories: MemoryIndex, position: int) -> bool:
    return memories.status.values[position] == STATUSES["active"] and not memories.withheld.values[position]


def find_goals(remarks: Remarks, memories: MemoryIndex, messages: MessageIndex, scale: Scale) -> list[Group]:
    aims = [aim for aim in remarks.aims if is_in_force(memories, aim.position)]
    stated = [Group(group, group[-1].text.rstrip(".。")) for group in _by_shared_matter(aims)]
    loose = [question for question in remarks.questions if not any(_shares_matter(question, goal) for goal in stated)]

    def keeps_returning(questions: Sequence[Remark]) -> bool:
        occasions = {(messages.rows[question.position].conversation_id, question.at.date()) for question in questions}
        if len(occasions) < RETURNS:
            return False
        vectors = messages.vectors.take(np.array([question.position for question in questions]))
        cosines = (vectors @ vectors.T)[np.triu_indices(len(vectors), 1)]
        return bool(scale.apply(cosines.mean()) >= COHERENT)

    topics = _by_word(loose, keeps_returning, most=MOST_TOPICS)
    return stated + [Group(questions, _phrase(questions, word), word) for word, questions in topics]


def find_tendencies(
    goal: Group, goals: Sequence[Group], remarks: Remarks, memories: MemoryIndex, messages: MessageIndex
) -> list[Group]:
    raised = {
        turn: other for other in goals for remark in other.remarks for turn in turns_of(remark, memories, messages)
    }
    raised |= {question.position: goal for question in remarks.questions if _shares_matter(question, goal)}

    def belongs(remark: Remark) -> bool:
        in_hand = {goal_in_hand(turn, raised, messages) for turn in turns_of(remark, memories, messages)} - {None}
        in_field = bool(remark.fields & goal.fields)
        if goal in in_hand:
            return in_field or not (remark.fields and goal.fields) or _shares_matter(remark, goal)
        is_claimed = any(other and remark.fields & other.fields for other in in_hand)
        return _shares_matter(remark, goal) or (in_field and not is_claimed)

    tendencies = []
    for kind in ("refuses", "prefers"):
        held = [
            remark
            for remark in remarks.stances
            if remark.kind == kind and is_in_force(memories, remark.position) and remark.has_object
        ]
        for group in _by_shared_matter(filter(belongs, held), ignored=goal.matter):
            tendencies.append(Group(group, _wording(group)))
    asked = list(filter(belongs, remarks.questions))
    # What else the questions have in common says more than the goal's own name, so that comes last.
    for word, questions in _by_word(asked, lambda group: len(group) > 1, most=MOST_TOPICS, last=goal.matter):
        text = _KEEPS_ASKING[language_of(questions[-1].text)].format(_phrase(questions, word))
        tendencies.append(Group(questions, text, word))
    return tendencies


def turns_of(remark: Remark, memories: MemoryIndex, messages: MessageIndex) -> list[int]:
    """The positions of the messages in which it was made."""
    if remark.kind == "asks":
        return [remark.position]
    cited = (citation.message_id for citation in memories.citations[remark.position])
    return [messages.positions[pk] for pk in cited if pk in messages.positions]


def goal_in_hand(turn: int, raised: dict[int, Group], messages: MessageIndex, reach: int = REACH) -> Group | None:
    """The goal that came up last before this turn, in the same sitting."""
    day_before = messages.said.values[turn] - 86_400
    for _ in range(reach):
        if turn == NONE or turn in raised or messages.said.values[turn] < day_before:
            break
        turn = int(messages.previous[turn])
    return raised.get(turn) if turn != NONE and messages.said.values[turn] >= day_before else None


def _shares_matter(remark: Remark, goal: Group) -> bool:
    return not goal.matter.isdisjoint(remark.matter)


def _by_shared_matter(remarks: Iterable[Remark], *, ignored: Iterable[str] = ()) -> list[list[Remark]]:
    """Each joins the group whose first remark has one of its words. Through later ones, all would end in one group."""
    groups: list[list[Remark]] = []
    opened: dict[str, list[Remark]] = {}
    for remark in sorted(remarks, key=lambda remark: remark.at):
        keys = [key for key, word in remark.matter.items() if key not in ignored and word.role != "verb"]
        group = next((opened[key] for key in keys if key in opened), None)
        if group is None:
            groups.append(group := [])
            opened.update(dict.fromkeys(keys, group))
        group.append(remark)
    return groups


def _by_word(
    questions: Sequence[Remark], counts: Callable[[Sequence[Remark]], bool], *, most: int, last: Iterable[str] = ()
) -> list[tuple[str, list[Remark]]]:
    """The words that hold the most questions together. A question goes with one word only."""
    holding = defaultdict(list)
    for question in questions:
        for key in question.matter:
            holding[key].append(question)
    for key in [key for key, held in holding.items() if len(held) > 1 and not key.isascii()]:
        holding[key] = [question for question in questions if key in question.text]  # however it was segmented
    groups: list[tuple[str, list[Remark]]] = []
    taken: set[Remark] = set()
    for key in sorted(holding, key=lambda key: (key in last, -len(holding[key]))):
        free = [question for question in holding[key] if question not in taken]
        if len(free) > 1 and len(groups) < most and any(key in question.matter for question in free) and counts(free):
            groups.append((key, free))
            taken.update(free)
    return groups


def _phrase(questions: Sequence[Remark], key: str) -> str:
    """The word as it was last written, with those beside it that all of the questions have."""
    latest = next(question for question in reversed(questions) if key in question.matter)
    shared = [word for word in latest.matter.values() if all(word.key in other.matter for other in questions)]
    start, end = latest.matter[key].start, latest.matter[key].end
    for word in sorted(shared, key=lambda word: abs(word.start - start)):
        if 0 <= word.start - end <= 1 or 0 <= start - word.end <= 1:
            start, end = min(start, word.start), max(end, word.end)
    return latest.text[start:end]


def _wording(group: Sequence[Remark]) -> str:
    separator = "" if language_of(group[-1].text) == "zh" else " "
    return separator.join(remark.text for remark in group[-MOST_WORDINGS:])
