"""Choosing the statements that answer a question."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from memories.answering.evidence import Evidence
from memories.answering.fitting import answers
from memories.answering.matching import Likeness, Match, best_first
from memories.answering.questions import Question
from memories.answering.subjects import has_same_subject, narrowing_things
from memories.answering.values import holds_value
from memories.answering.verifying import verify
from memories.answering.wording import say, speak

MOST_LISTED = 8
MOST_TIED = 3
TIED = 0.35  # how much less close than the best a statement may be that fits a question for one value just as well
MOST_TRIED = 3  # of those that lack a word: trying one may take the embedding model

_HAS_ONE = re.compile(r"\b(?:has|have|owns?|keeps?|adopted) an?\b|[有养]了?一?[个只条]")


class Ruling(NamedTuple):
    text: str
    evidence: list[Evidence]

    @property
    def memory_ids(self) -> list[UUID]:
        return [statement.memory_id for statement in self.evidence if statement.memory_id]


def rule_on(question: Question, evidence: Sequence[Evidence], likeness: Likeness) -> Ruling | None:
    if question.kind == "advice":
        return None
    matches = best_first([Match(question, statement, likeness) for statement in evidence])
    chosen, verdict = verify(matches) if question.kind in ("truth", "choice") else (_choose(question, matches), "")
    cited = {said.text: said for match in chosen for said in (match.evidence.link, match.evidence) if said}
    if not cited:
        return None
    opening = [say(verdict, question.language)] if verdict else []
    return Ruling(speak([*opening, *cited], question.language), list(cited.values()))


def _choose(question: Question, matches: Sequence[Match]) -> list[Match]:
    whole, partial = [m for m in matches if not m.missing], [m for m in matches if m.missing]
    answering = list(filter(answers, whole))
    if not answering:
        answering = best_first(list(filter(answers, partial[:MOST_TRIED])))
    elif question.several:  # the items that no word list knows
        answering += [match for match in partial if match.missing == [question.focus] and answers(match)]
    if not answering and question.kind == "count" and question.focus:  # with no figure: "a son" and "a daughter"
        return [m for m in whole if _HAS_ONE.search(m.evidence.folded) and has_same_subject(m)][:MOST_LISTED]
    if not answering or question.several:
        return answering[:MOST_LISTED]
    best = answering[0].evidence
    equals = [match for match in answering if answering[0].score - match.score < 0.05]
    if question.kind == "thing":  # "what am I allergic to?"
        return equals[:MOST_LISTED]
    # One that was said later may be a change that the judge missed, so it is not left out for being less close.
    tied = [m for m in equals if best.closeness - m.evidence.closeness <= TIED or m.evidence.said > best.said]
    changes = [match for match in partial if match.evidence.said > best.said and _changes_it(match)]
    return list(dict.fromkeys([*changes[:1], *tied]))[:MOST_TIED]


def _changes_it(match: Match) -> bool:
    """Whether it announces a new value for part of what was asked: "the deadline has moved", for the project's."""
    announces = any(word.tags & {"change", "correction"} for word in match.evidence.concepts)
    if not (announces and match.met and has_same_subject(match)) or narrowing_things(match):
        return False
    lacks_a_name = any(word.role == "name" for word in match.missing)
    is_head_met = match.question.wanted[-1] in match.met
    return is_head_met and not lacks_a_name and holds_value(match.question, match.evidence, match.new)
