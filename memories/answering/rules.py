"""Choosing the statements that answer a question, and wording the answer."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from memories.answering.evidence import Evidence
from memories.answering.fitting import ALIKE, OWN, Fit, Likeness, best_fits
from memories.answering.questions import Question
from memories.answering.wording import say, speak
from memories.language.concepts import Concept

MOST_LISTED = 8
MOST_TIED = 3
TIED = 0.35  # how much less close than the best a statement may be that fits a question for one value just as well
MOST_TRIED = 6  # of those that lack a word: trying one may take the embedding model

_CLAUSE_END = re.compile(r"[,;，；]| but | and ")
_DENIAL = frozenset({"negation", "ended", "refusal"})
_UNSURE = frozenset({"dislike", "former", "hedge", "plan", "lack", "unstarted"})


class Ruling(NamedTuple):
    text: str
    evidence: list[Evidence]

    @property
    def memory_ids(self) -> list[UUID]:
        return [statement.memory_id for statement in self.evidence if statement.memory_id]


def rule_on(question: Question, evidence: Sequence[Evidence], likeness: Likeness) -> Ruling | None:
    if question.kind == "advice":
        return None
    fits = best_fits([Fit(question, statement, likeness) for statement in evidence])
    if question.kind in ("truth", "choice"):
        return _verify(question, fits)
    whole = [fit for fit in fits if not fit.missing and fit.answers()]
    answering = whole or [fit for fit in [fit for fit in fits if fit.missing][:MOST_TRIED] if fit.answers()]
    if question.several or question.kind == "thing":
        answering += _more_of_a_kind(answering, fits)
    if not answering and question.kind == "count":
        return _ruling(question, _counted(question, fits))
    return _ruling(question, _with_equals(question, best_fits(answering)))


def _more_of_a_kind(answering: Sequence[Fit], fits: Sequence[Fit]) -> list[Fit]:
    """Of a list, the items that no word list knows."""
    focus = answering[0].question.focus if answering else None
    return [
        fit
        for fit in fits
        if fit not in answering and fit.missing == [focus] and fit.question.several and fit.answers()
    ]


def _with_equals(question: Question, fits: Sequence[Fit]) -> list[Fit]:
    if not fits or question.several:
        return list(fits[:MOST_LISTED])
    best = fits[0]
    equals = [fit for fit in fits if best.score - fit.score < 0.05]
    if question.kind == "thing":  # "what am I allergic to?"
        return equals[:MOST_LISTED]
    # One that was said later may be a change that the judge missed, so it is never left out.
    tied = [
        fit
        for fit in equals
        if best.evidence.closeness - fit.evidence.closeness <= TIED or fit.evidence.said > best.evidence.said
    ]
    return tied[:MOST_TIED]


def _counted(question: Question, fits: Sequence[Fit]) -> list[Fit]:
    """With no figure stated, what the user has said that they have: "a son" and "a daughter"."""
    having = re.compile(r"\b(?:has|have|owns?|keeps?|adopted) an?\b|[有养]了?一?[个只条]")
    return [
        fit
        for fit in fits
        if not fit.missing and question.focus and having.search(fit.evidence.folded) and fit.is_about_the_same()
    ][:MOST_LISTED]


def _ruling(question: Question, fits: Sequence[Fit], *, verdict: str = "") -> Ruling | None:
    cited: dict[str, Evidence] = {}
    for fit in fits:
        for statement in (fit.evidence.link, fit.evidence):
            if statement:
                cited.setdefault(statement.text, statement)
    if not cited:
        return None
    opening = [say(verdict, question.language)] if verdict else []
    return Ruling(speak([*opening, *cited], question.language), list(cited.values()))


def _verify(question: Question, fits: Sequence[Fit]) -> Ruling | None:
    """Yes or no is said only where a statement says just that. One that bears on the matter is given without either."""
    if not question.wanted:
        return None
    fits = [fit for fit in fits if fit.is_about_the_same()]
    for fit in fits[:2]:
        if len(fit.missing) == 1 and question.kind == "truth":
            fit.look_for_alike()
    for fit in best_fits(fits):
        missing = [concept for concept in fit.missing if not _is_slight(concept)]
        if len(missing) == len([concept for concept in question.wanted if not _is_slight(concept)]) and not _rules_out(
            fit, missing
        ):
            continue
        if question.kind == "choice":
            if len(missing) <= 1:
                return _ruling(question, [fit])
        elif not missing:
            return _ruling(question, [fit], verdict=_verdict(fit))
        elif _rules_out(fit, missing) or _has_other_value(fit, missing):
            return _ruling(question, [fit])
    return None


def _is_slight(concept: Concept) -> bool:
    return "cue" in concept.tags or (
        "light" in concept.tags and "single" not in concept.tags and "group:like" not in concept.signs
    )


def _verdict(fit: Fit) -> str:
    question, evidence = fit.question, fit.evidence
    stated = all(
        any(word.key == asked.key for word in evidence.concepts)
        or (asked.role != "verb"
        and fit.found[asked] == OWN
        and any(asked.signs & word.kinds for word in evidence.concepts))
        for asked in question.wanted
    )
    cues = {tag for word in evidence.concepts for tag in word.tags}
    is_plain = not any("cue" in asked.tags and asked.tags.isdisjoint(("now", "repeat")) for asked in question.concepts)
    if not (stated and is_plain) or question.period or cues & _UNSURE or _CLAUSE_END.search(evidence.folded):
        return ""
    denials = sum(bool(word.tags & _DENIAL) for word in evidence.concepts)
    if not denials:
        return "" if "change" in cues else "yes"
    # "Does not drink coffee after noon" is no "no" to coffee.
    is_narrowed = any(word.role != "idle" and "cue" not in word.tags for word in fit.new)
    return "no" if denials == 1 and not is_narrowed else ""


def _rules_out(fit: Fit, missing: Sequence[Concept]) -> bool:
    """Whether the statement is about the whole kind of which the question names a case: alcohol, for wine."""
    kinds = {sign for word in fit.evidence.concepts for sign in word.signs if sign.startswith("group:")}
    diets = {"group:meat"} if any("states:diet" in word.tags for word in fit.evidence.concepts) else set()
    if any("states:diet" in asked.tags for asked in missing) and (
        diets or "肉" in fit.evidence.text or "group:meat" in kinds
    ):
        return True
    things = [asked for asked in missing if asked.role != "verb"]
    return (
        bool(things)
        and all(asked.kinds & kinds or (asked.kinds | asked.signs) & diets for asked in things)
        and (
            bool(diets)
            or any(word.tags & (_DENIAL | {"dislike"}) or "#allergy" in word.signs for word in fit.evidence.concepts)
        )
    )


def _has_other_value(fit: Fit, missing: Sequence[Concept]) -> bool:
    """Whether it gives another value for something that has only one: "do I live in Bern?" where they live in Graz."""
    found = [concept for concept in fit.question.wanted if fit.found[concept] >= ALIKE]
    is_single = (
        (bool(fit.evidence.attribute)
        and any(concept.role == "verb" for concept in found))
        or any("single" in concept.tags for concept in found)
    )
    rival_kinds = {kind for word in fit.new for kind in word.kinds if kind.startswith(("alternatives:", "states:"))}
    return all(
        (is_single and asked.role in ("name", "number") and any(word.role == asked.role for word in fit.new))
        or (asked.kinds & rival_kinds and any(concept.is_thing for concept in found))
        for asked in missing
    )
