"""Whether a statement is about the person, the thing and the time that a question is about."""

import re

from memories.answering.matching import ALIKE, FORMER, LINKED, MISSING, Match
from memories.language.concepts import Concept
from memories.language.folding import fold

_PREDICATE = re.compile(r"\b(?:is|are|was|were|has|have|will|costs?|runs?)\b|[是为在有叫:]|\d|$")
_OWNED = re.compile(r"(?:the )?user's |the |用户[的家]")
_ATTACHING = re.compile(r"(?:for|of|about) (?:the |a |an |their )?$")


def has_same_subject(match: Match) -> bool:
    if match.evidence.link and LINKED not in match.found.values():
        return False
    return _same_person(match) and _same_time(match) and not _names_a_rival(match)


def has_other_topic(match: Match) -> bool:
    """Whether it is about a thing of its own, where the question names something that it lacks."""
    question = match.question
    lacking = [asked for asked in question.wanted if match.found[asked] < ALIKE and asked is not question.focus]
    if question.kind == "who":  # who "handles" a thing is its owner, agent or supplier
        lacking = [asked for asked in lacking if "group:manage" not in asked.signs]
    if not lacking:
        return False
    return bool(own_topics(match) or (any(asked.is_thing for asked in lacking) and narrowing_things(match)))


def own_topics(match: Match) -> list[Concept]:
    """The things in its subject that the question does not name."""
    verbs = [word.start for word in match.evidence.concepts if word.role == "verb"]
    subject_end = min([next(_PREDICATE.finditer(match.evidence.folded)).start(), *verbs])
    return [word for word in _other_things(match) if word.end <= subject_end]


def narrowing_things(match: Match) -> list[Concept]:
    """The "laptop" of "the budget for a laptop" and of "the laptop budget"."""
    text = match.evidence.folded
    named = [word.start for word in match.evidence.concepts if word.is_thing and word not in match.leftover]
    return [
        word
        for word in _other_things(match)
        if _ATTACHING.search(text, 0, word.start)
        or any(start >= word.end and text[word.end : start] in ("", " ", "的") for start in named)
    ]


def _other_things(match: Match) -> list[Concept]:
    """People, and the names that follow them, are compared elsewhere."""
    people = [word.end for word in match.evidence.concepts if word.role == "person"]
    return [
        word
        for word in match.leftover
        if "light" not in word.tags
        and (word.role == "noun" or (word.role == "name" and not any(0 <= word.start - end <= 1 for end in people)))
    ]


def _same_person(match: Match) -> bool:
    question, owners = match.question, _owners(match)
    asked = [concept for concept in question.concepts if concept.role == "person"]
    if any(match.found[person] == MISSING or (match.found[person] < FORMER and owners) for person in asked):
        return False
    if question.kind == "who" or not (asked or question.first_person):
        return True
    # Of "User's sister's dog", the question must name both.
    return all(match.is_asked(owner) or any(map(owner.covers, question.concepts)) for owner in owners)


def _owners(match: Match) -> list[Concept]:
    """The people, other than the user, whom the statement is about."""
    text = match.evidence.folded
    opening = _OWNED.match(text)
    if opening and ("user's" in text[opening.end() :] or "用户的" in text[opening.end() :]):
        return []  # "User's doctor raised User's dose"
    owners, end = [], opening.end() if opening else 0
    for word in match.evidence.concepts:
        if text[end : word.start].strip(" 的家") not in ("", "'s") or word.role in ("verb", "number"):
            break
        if word.role == "person" or _is_other_person(match, word):
            owners.append(word)
        end = word.end
    return owners


def _is_other_person(match: Match, word: Concept) -> bool:
    """Whether a calling, or the name that opens a statement, is of somebody who does or has what is asked about."""
    evidence = match.evidence
    is_user = word.text in fold(evidence.speaker) or "user" in evidence.folded or "用户" in evidence.text
    is_name = word.role == "name" and word.start == 0 and not (is_user or evidence.link or word.text in evidence.places)
    if not (is_name or "occupation" in word.tags):
        return False
    following = next((other for other in evidence.concepts if other.start >= word.end and other.role != "idle"), None)
    acts = following is not None and not following.is_thing and match.is_asked(following)
    return acts or evidence.folded.startswith(("'s", "的"), word.end)


def _same_time(match: Match) -> bool:
    period, days = match.question.period, match.evidence.days
    if not (period and days) or match.question.kind == "truth":
        return True
    # A question without a tense is read as looking back, though it may mean the coming Friday or June.
    return any((days[0] - period[1]).days <= ahead <= (days[1] - period[0]).days for ahead in (0, 7, 365))


def _names_a_rival(match: Match) -> bool:
    """Whether it has "weekday" for the question's "weekend", or "sold" for its "bought"."""
    tags = {tag for word in match.evidence.concepts for tag in word.tags}
    has_step = match.question.kind != "truth" and any(word.steps for word in match.evidence.concepts)
    for asked in match.question.concepts:
        dimensions = {tag.partition("=")[0] for tag in asked.tags if tag.startswith("dimension:")}
        said = {tag for tag in tags if tag.partition("=")[0] in dimensions}
        if (said and said.isdisjoint(asked.tags)) or (has_step and asked.steps and match.found[asked] < FORMER):
            return True
    return False
