"""Answers from the recent turns: what a reference points at, and what the assistant has just listed."""

import re
from collections.abc import Sequence

from memories.anchors import Anchor, list_items
from memories.answering.evidence import Evidence
from memories.answering.matching import Likeness, Match
from memories.answering.questions import Question, read_question
from memories.answering.rules import rule_on
from memories.answering.values import holds_value
from memories.language.concepts import read_concepts
from memories.language.constraints import numbers_in, read_constraints
from memories.language.sentences import sentences
from memories.recall import RecallRequest
from memories.recall.query import abridge
from memories.statements import Turn

MOST_STATEMENTS = 24

_ITEM_NOUNS = ("plan", "tier", "name", "方案", "套餐", "名字")
_ABOUT_SOMEBODY = re.compile(r"\b(?:you|your|i|my)\b|[你您我]", re.IGNORECASE)
_OWN_MATTER = re.compile(r"\b(?:my|our)\b|\b(?:do|did|am|have) (?:i|we)\b|我", re.IGNORECASE)


def answer_by_anchor(anchor: Anchor, request: RecallRequest, turns: Sequence[Turn], likeness: Likeness) -> list[str]:
    """The words pointed at, if they hold what is asked of them; with what a later turn said of them, if that does."""
    query, (start, end) = abridge(request.query), anchor.span
    question = read_question(f"{query[:start]} {query[end:]}", request.asked_at)

    def tells(text: str) -> bool:
        match = Match(question, _as_evidence(text, turns[-1]), likeness)
        if question.kind in ("thing", "name", "who", "where", "how", "truth", "choice"):
            return not any("single" in word.tags and word.text not in _ITEM_NOUNS for word in match.missing) or bool(
                numbers_in(text)
            )
        lacks_measure = question.kind == "number" and any(word.role == "quality" for word in match.missing)
        return question.kind != "advice" and not lacks_measure and holds_value(question, match.evidence, match.new)

    if all(map(tells, anchor.texts)):
        return anchor.texts
    names = [word.text for word in read_concepts(anchor.texts[0]) if word.role in ("name", "noun")][:2]
    later = [
        text for text in _statements(turns) if names and all(name in text.lower() for name in names) and tells(text)
    ]
    return later[:1]


def answer_by_name(question: Question, turns: Sequence[Turn], likeness: Likeness) -> list[str]:
    """What the assistant said of something that the question names. What it supposed of the user counts for nothing."""
    said = [text for text in _statements(turns) if not _ABOUT_SOMEBODY.search(text)]
    ruling = rule_on(question, [_as_evidence(text, turns[-1]) for text in said], likeness)
    return [evidence.text for evidence in ruling.evidence] if ruling else []


def may_name_recent(question: Question) -> bool:
    return not _OWN_MATTER.search(question.text) and any(word.is_thing for word in question.wanted)


def _statements(turns: Sequence[Turn]) -> list[str]:
    """The assistant's, the latest first."""
    said = [
        text
        for turn in reversed(turns)
        if turn.role == "assistant"
        for text in list_items(turn.text) or sentences(abridge(turn.text))
        if text and text[-1] not in "?？"
    ]
    return said[:MOST_STATEMENTS]


def _as_evidence(text: str, turn: Turn) -> Evidence:
    return Evidence(text, read_constraints(text, turn.at))
