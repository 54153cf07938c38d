"""How well one statement fits a question. Whatever the question names must be accounted for, or it does not fit."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from memories.answering.evidence import Evidence
from memories.answering.questions import Question
from memories.answering.values import holds_value, is_naming
from memories.language import language_of
from memories.language.concepts import Concept, is_closed_kind, read_concepts
from memories.language.english.words import word_set
from memories.language.folding import fold

Likeness = Callable[[str, str], float]  # of two words' meanings: 0 if unrelated, 1 if related, and more if closer still

# Where a word of the question was found, and what that is worth.
OWN, LINKED, FORMER, ALIKE, AROUND, MISSING = 1.0, 0.9, 0.8, 0.7, 0.6, 0.0
SYNONYM, TRANSLATION, CASE_OF = 1.85, 1.55, 1.5  # the least likeness of each

_WEIGHTS = {"person": 1.0, "name": 1.2, "number": 1.0, "noun": 1.0, "verb": 0.7, "quality": 0.6, "idle": 0.1}
# "The ballet class" is just the ballet.
_OCCASIONS = word_set("class lesson session appointment booking reservation trip party event project 课 活动 项目 行程")
_SUFFIXES = "子儿号数名期间价额量率度码"  # they make a noun of a word, and add no matter: 房间号
_PREDICATE = re.compile(r"\b(?:is|are|was|were|has|have|will|costs?|runs?)\b|[是为在有叫:]|\d")
_OWNED = re.compile(r"(?:the )?user's |the |用户[的家]")
_ATTACHING = re.compile(r"(?:for|of|about) (?:the |a |an |their )?$")
_DENIAL = frozenset({"negation", "dislike", "refusal", "lack"})
_CLAUSE_END = re.compile(r"[,;，；]| but | and |$")


class Fit:
    def __init__(self, question: Question, evidence: Evidence, likeness: Likeness) -> None:
        self.question, self.evidence, self._likeness = question, evidence, likeness
        self.found = {concept: self._look_up(concept) for concept in question.concepts}

    @property
    def score(self) -> float:
        return sum(_WEIGHTS[concept.role] * worth for concept, worth in self.found.items()) - 0.01 * bool(
            self.evidence.link
        )

    @cached_property
    def new(self) -> list[Concept]:
        """The statement's words that the question does not have. A case of what was asked for is one of them."""
        asked = self.question.concepts
        speaker = fold(self.evidence.speaker)
        return [
            concept
            for concept in self.evidence.concepts
            if concept.text != speaker and not any(_is_same(concept, other) for other in asked)
        ]

    @cached_property
    def leftover(self) -> list[Concept]:
        """Those of the new words that have nothing to do with the question."""
        return [
            concept
            for concept in self.new
            if concept.role != "idle" and not any(concept.covers(other) for other in self.question.concepts)
        ]

    @property
    def missing(self) -> list[Concept]:
        return [concept for concept in self.question.wanted if self.found[concept] == MISSING]

    def is_about_the_same(self) -> bool:
        """Whether it speaks of the person, the thing and the time that the question does."""
        if self.evidence.link and LINKED not in self.found.values():
            return False
        return self._same_person() and self._same_time() and not self._names_a_rival()

    def answers(self) -> bool:
        if not (
            self.is_about_the_same() and holds_value(self.question, self.evidence, self.new) and self._same_stance()
        ):
            return False
        if len(self.missing) <= 2:
            self.look_for_alike()
        return self._is_anchored() and not self._has_other_topic() and all(map(self._can_spare, self.missing))

    def look_for_alike(self) -> None:
        """Where the word lists fail, ask the embedding model. It is trusted only with words that they do not tell apart."""
        for asked in self.missing:
            if asked.role in ("person", "number") or asked is self.question.focus:
                continue
            for word in self.leftover[:6]:
                translated = asked.text.isascii() != word.text.isascii()
                told_apart = ("known" in asked.tags and "known" in word.tags) or (asked.steps and word.steps)
                if told_apart or word.role in ("person", "number") or "cue" in word.tags:
                    continue
                if not translated and (
                    ("name" in (asked.role, word.role) and asked.text.isascii()) or _look_alike(asked, word)
                ):
                    continue
                if self._likeness(asked.text, word.text) >= (TRANSLATION if translated else SYNONYM):
                    self.found[asked] = ALIKE
                    self.leftover.remove(word)
                    break

    def _look_up(self, asked: Concept) -> float:
        evidence = self.evidence
        if _holds(evidence.text, asked) or (asked.tags & _DENIAL and _denies(evidence.concepts)):
            return OWN
        if evidence.link and _holds(evidence.link.text, asked):
            return LINKED
        if asked.role != "person" and _holds(evidence.attribute, asked):
            return LINKED
        if _holds(evidence.former, asked):
            return FORMER
        return AROUND if _holds(evidence.around, asked) else MISSING

    def _same_person(self) -> bool:
        asked = [concept for concept in self.question.concepts if concept.role == "person"]
        owners = self._owners()
        for person in asked:
            if self.found[person] < FORMER and (self.found[person] == MISSING or owners):
                return False
        if self.question.kind == "who" or not (asked or self.question.first_person):
            return True
        # Of "User's sister's dog", the question must name both.
        return all(
            any(_is_same(owner, other) or owner.covers(other) for other in self.question.concepts) for owner in owners
        )

    def _owners(self) -> list[Concept]:
        """The people, other than the user, whom the statement is about."""
        evidence, text = self.evidence, self.evidence.folded
        opening = _OWNED.match(text)
        owners, end = [], opening.end() if opening else 0
        for concept in evidence.concepts:
            if text[end : concept.start].strip(" 的家") not in ("", "'s") or concept.role in ("verb", "number"):
                break
            if concept.role == "person" or (concept.start == 0 and self._is_other_person(concept)):
                owners.append(concept)
            end = concept.end
        if not opening and text.startswith(("user ", "用户")):
            return []
        return owners

    def _is_other_person(self, name: Concept) -> bool:
        evidence = self.evidence
        if (
            name.role != "name"
            or name.text in fold(evidence.speaker)
            or evidence.link
            or "user" in evidence.folded
            or "用户" in evidence.text
        ):
            return False
        following = next((concept for concept in evidence.concepts[1:] if concept.role != "idle"), None)
        is_place = any(value["kind"] == "place" and name.text in fold(value["text"]) for value in evidence.constraints)
        acts = (
            following is not None
            and not following.is_thing
            and any(_is_same(following, other) for other in self.question.concepts)
        )
        return not is_place and (acts or evidence.folded.startswith(("'s", "的"), name.end))

    def _same_time(self) -> bool:
        period, days = self.question.period, self.evidence.days
        if not (period and days) or self.question.kind == "truth":
            return True
        # A question without a tense is read as looking back, though it may mean the coming Friday or June.
        return any(
            days[0].toordinal() <= period[1].toordinal() + ahead
            and period[0].toordinal() + ahead <= days[1].toordinal()
            for ahead in (0, 7, 365)
        )

    def _names_a_rival(self) -> bool:
        """Whether it has "weekday" for the question's "weekend", or "sold" for "bought"."""
        for asked in self.question.concepts:
            dimensions = {tag.partition("=")[0]: tag for tag in asked.tags if tag.startswith("dimension:")}
            said = {tag for word in self.evidence.concepts for tag in word.tags if tag.partition("=")[0] in dimensions}
            if said and said.isdisjoint(dimensions.values()):
                return True
            steps = {step for word in self.evidence.concepts for step in word.steps}
            if asked.steps and steps and self.found[asked] < FORMER and self.question.kind != "truth":
                return True
        return False

    def _same_stance(self) -> bool:
        """What the user cannot stand is no answer to what they like, nor the other way round."""
        if self.question.kind in ("why", "count", "choice"):
            return True
        asked, said = self.question.concepts, self.evidence.concepts
        if any(word.tags & _DENIAL for word in asked):
            return _denies(said) or any("ended" in word.tags for word in said)
        if any(word.signs & {"#allergy", "#diet", "#health"} for word in asked):
            return True
        clause_end = next(_CLAUSE_END.finditer(self.evidence.folded)).start()
        is_positive = self.question.kind == "thing" and any(
            word.role == "verb" or word.text in ("take", "use") for word in asked
        )
        is_positive |= any("group:like" in word.signs for word in asked)
        return not (is_positive and _denies([word for word in said if word.end <= clause_end]))

    def _is_anchored(self) -> bool:
        """Whether anything that the question names is there at all."""
        wanted = self.question.wanted
        if wanted:
            return any(self.found[concept] >= ALIKE for concept in wanted) or not self.missing
        if self.question.kind in ("name", "age", "email", "phone"):  # "how old am I?"
            return self.question.first_person and not any(
                word.role == "person"
                or ("known" in word.tags
                and word.is_thing
                and word.key not in ("email", "phone", "number", "age", "year", "address"))
                for word in self.leftover
            )
        return bool(self.question.period and self.evidence.days) or any(worth == OWN for worth in self.found.values())

    def _has_other_topic(self) -> bool:
        """Whether it is about a thing of its own, where the question names a thing that it lacks."""
        lacking = [c for c in self.question.wanted if self.found[c] < ALIKE and c is not self.question.focus]
        if self.question.kind == "who":  # who "handles" a thing is its owner, agent or supplier
            lacking = [concept for concept in lacking if "group:manage" not in concept.signs]
        return bool(lacking) and bool(self._topics(any(concept.is_thing for concept in lacking)))

    def _topics(self, with_attached: bool) -> list[Concept]:
        text, concepts = self.evidence.folded, self.evidence.concepts
        verb = next((concept.start for concept in concepts if concept.role == "verb"), len(text))
        predicate = _PREDICATE.search(text)
        subject_end = min(verb, predicate.start() if predicate else len(text))
        matched = [concept for concept in concepts if concept not in self.leftover and concept.is_thing]
        return [
            word
            for word in self.leftover
            if word.is_thing
            and "light" not in word.tags
            and not self._is_somebody(word)
            and not _is_value(word, self.evidence)
            and (
                word.end <= subject_end
                or (with_attached and _ATTACHING.search(text, 0, word.start))
                or (
                    with_attached
                    and any(
                        text[word.end : other.start] in ("", " ", "的") for other in matched if other.start >= word.end
                    )
                )
            )
        ]

    def _is_somebody(self, word: Concept) -> bool:
        """Who it is about has been compared already."""
        people = (other for other in self.evidence.concepts if other.role == "person")
        return any(person is word or (word.role == "name" and 0 <= word.start - person.end <= 1) for person in people)

    def _can_spare(self, asked: Concept) -> bool:
        """Whether the statement answers although it lacks this word of the question."""
        question = self.question
        has_thing = any(c.role in ("noun", "name") and self.found[c] >= ALIKE for c in question.wanted)
        if asked is question.focus:
            return self._may_be_case_of(asked)
        if asked.role in ("person", "name", "number") or "group:like" in asked.signs:
            return False
        if asked.role == "verb":
            if asked.steps & {"step:buy", "step:sell", "step:return"}:
                return has_thing and question.kind == "money"
            return has_thing and bool(asked.steps or asked.tags & {"light", "cue"} or not self._other_deeds())
        if asked.role == "quality":  # "my new flat" can do without it, but not "what is he scared of"
            return any(word.is_thing and word.start > asked.start for word in question.wanted) or "light" in asked.tags or not asked.text.isascii()
        if asked.text in _OCCASIONS and has_thing and question.kind != "thing":
            return True
        if asked.tags & {"light", "cue"} and "single" not in asked.tags:
            return True
        # A noun that only narrows another can go unsaid: "the project's Java version".
        later = [
            c
            for c in question.wanted
            if c.start > asked.start and c.role in ("noun", "name") and self.found[c] >= ALIKE
        ]
        narrows = bool(later) and (not asked.text.isascii() or later[0].start - asked.end <= len("'s "))
        return narrows and len(self.missing) == 1

    def _other_deeds(self) -> list[Concept]:
        return [
            word
            for word in self.leftover
            if word.role == "verb" and "cue" not in word.tags and not _is_value(word, self.evidence)
        ]

    def _may_be_case_of(self, focus: Concept) -> bool:
        """Whether a new word that no list knows stands where the question asks for a case of `focus`."""
        if self.question.kind == "count":
            return (
                len(self.missing) == 1
                and any(c.is_thing and self.found[c] >= ALIKE for c in self.question.wanted)
                and ("light" in focus.tags or not any(word.role == "noun" for word in self.leftover))
            )
        unlisted = [
            word for word in self.leftover if word.role in ("name", "noun") and not _is_value(word, self.evidence)
        ]
        if is_closed_kind(focus) or (is_naming(self.evidence) and not self.evidence.link) or len(self.missing) > 1:
            return False
        if any(sign.startswith(("#", "group:")) for sign in focus.signs):
            unlisted = [word for word in unlisted if not word.kinds]
        if not unlisted or self._other_deeds() or self._topics(with_attached=False):
            return False
        telling = any(
            concept.role != "idle" and self.found[concept] >= FORMER and (concept.is_thing or concept.role == "verb")
            for concept in self.question.wanted
        )
        return telling or any(self._likeness(focus.text, word.text) >= CASE_OF for word in unlisted[:3])


def _holds(text: str, asked: Concept) -> bool:
    if not text:
        return False
    concepts = read_concepts(text)
    if any(concept.covers(asked) or _is_same(concept, asked) for concept in concepts):
        return True
    if asked.role == "person" or language_of(asked.text) != "zh":
        return False
    # The segmenter cuts the same words differently in different sentences.
    folded = fold(text)
    if asked.role == "verb":
        return asked.text in folded or any(
            concept.role == "verb" and set(concept.text) & set(asked.text) and len(concept.text.rstrip("了") + asked.text) <= 3
            for concept in concepts
        )
    return all(character in folded for character in asked.text.rstrip(_SUFFIXES) or asked.text)


def _is_same(one: Concept, other: Concept) -> bool:
    if "person" in (one.role, other.role) and one.role == other.role:
        return one.key == other.key
    if not one.signs.isdisjoint(other.signs):
        return True
    shorter, longer = sorted((one.text, other.text), key=len)
    if shorter.isascii():
        return len(shorter) >= 5 and longer.startswith(shorter) and shorter.isalpha()
    return longer.startswith(shorter) and "verb" in (one.role, other.role) and len(longer) == 2


def _look_alike(one: Concept, other: Concept) -> bool:
    """学费 and 电费 are close just because they are rivals, and a single character is close to anything."""
    return not one.text.isascii() and (bool(set(one.text) & set(other.text)) or min(len(one.text), len(other.text)) < 2)


def _denies(words: Sequence[Concept]) -> bool:
    return any(word.tags & _DENIAL or "#allergy" in word.signs for word in words)


def _is_value(word: Concept, evidence: Evidence) -> bool:
    return any(value["kind"] != "place" and word.text in fold(value["text"]) for value in evidence.constraints)


def best_fits(fits: Sequence[Fit]) -> list[Fit]:
    return sorted(fits, key=lambda fit: (-round(fit.score, 2), -fit.evidence.closeness))
