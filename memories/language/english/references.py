"""Replace "he", "it" and "there" with what they stand for, where that is clear."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from memories.language.english import words
from memories.language.english.fragments import lowered
from memories.language.english.lexicon import Form
from memories.language.english.phrases import (
    head_of,
    is_plural_phrase,
    is_time_phrase,
    main_core,
    main_verb,
    phrase_end,
    skip_adverbs,
    tag_at,
    word_at,
)
from memories.language.english.tagging import parse
from memories.language.english.tokens import Tag, Tokens, join

_HE, _SHE = words.word_set("he him his"), words.word_set("she her")
_THEY = words.word_set("they them their")
_PRONOUNS = _HE | _SHE | _THEY | {"it", "there"}
_WEATHER = words.word_set("raining snowing sunny rainy time late early")
_EMPTY_HEADS = words.word_set(
    "lot bit thing things stuff way one ones kind sort fun couple thanks idea ideas tips help"
)
_IDIOMS = words.word_set("make get take call")


@dataclass(frozen=True, slots=True)
class Mention:
    text: str
    head: str
    plural: bool
    person: bool
    place: bool


def _mentions_in(tokens: Tokens) -> list[Mention]:
    """The noun phrases of a clause, those likeliest to be spoken of again first."""
    core = main_core(tokens)
    found: list[Mention] = []
    index = core.start if core else 0
    while index < len(tokens):
        end = phrase_end(tokens, index)
        phrase = tokens[index:end]
        index, start = max(end, index + 1), index
        if not phrase or head_of(phrase).tag not in (Tag.NOUN, Tag.NAME) or is_time_phrase(phrase):
            continue
        head, before = head_of(phrase), word_at(tokens, start - 1)
        if head.word in _EMPTY_HEADS or phrase[0].word in ("no", "any", "every"):
            continue
        if before in ("called", "named") and found:
            continue
        owner = next((at for at, token in enumerate(phrase) if token.tag is Tag.GENITIVE), 0)
        place = before in ("in", "to", "at", "from") and head.word not in words.PEOPLE
        named = head.tag is Tag.NAME and (before in ("with", "") or start == (core and core.start))
        had = before in ("have", "got", "adopted") and head.word in words.PEOPLE
        found.append(
            Mention(
                _definite(phrase, mine=had),
                head.word,
                is_plural_phrase(phrase),
                head.word in words.PEOPLE or named,
                place,
            )
        )
        if owner and phrase[owner - 1].word in words.PEOPLE:
            found.append(
                Mention(lowered(phrase[:owner]), phrase[owner - 1].word, plural=False, person=True, place=False)
            )
    return found


def _definite(phrase: Tokens, *, mine: bool) -> str:
    if phrase[0].word in ("a", "an", "some", "this", "these", "another") and len(phrase) > 1:
        return f"{'my' if mine else 'the'} {lowered(phrase[1:])}"
    if phrase[0].tag is Tag.NUMBER:
        return f"{'my' if mine else 'the'} {lowered(phrase)}"
    return lowered(phrase)


class Context:
    """The clauses that a pronoun can point back to. Earlier turns are read only if a pronoun needs them."""

    def __init__(self, earlier: Callable[[], Iterable[Tokens]]) -> None:
        self._earlier = earlier
        self._before: list[Tokens] | None = None
        self._recent: deque[Tokens] = deque(maxlen=4)

    def note(self, tokens: Tokens) -> None:
        self._recent.append(tokens)

    def _clauses(self, reach: int) -> Iterable[Tokens]:
        """The last clauses, latest first."""
        recent = list(reversed(self._recent))[:reach]
        yield from recent
        if len(recent) < reach:
            if self._before is None:
                self._before = list(self._earlier())[::-1]
            yield from self._before[: reach - len(recent)]

    def _antecedent(self, word: str) -> Mention | None:
        for clause in self._clauses(5 if word in _HE | _SHE else 2 if word == "there" else 1):
            if fitting := _fitting(word, _mentions_in(clause)):
                return fitting[0] if _stands_out(word, fitting, clause) else None
        return None

    def resolve(self, tokens: Tokens) -> tuple[Tokens, bool]:
        """The clause with its first loose pronoun replaced, and whether its subject or object stays unknown."""
        core = main_core(tokens)
        subject = core.start if core else -1
        target = main_verb(tokens, core.verb) + 1 if core else -1
        for index, token in enumerate(tokens):
            if token.word in ("this", "that", "these", "those") and token.tag is Tag.PRONOUN:
                if index == subject or (index == target and len(tokens) <= target + 2):
                    return tokens, True
            if token.word not in _PRONOUNS or token.tag is Tag.NAME or _is_empty(tokens, index):
                continue
            if _fitting(token.word, _mentions_in(tokens[:index])) or (
                token.word in _THEY and _has_pair(tokens[:index])
            ):
                continue
            if mention := self._antecedent(token.word):
                return _replaced(tokens, index, mention), False
            return tokens, index == subject or (index == target and token.word != "there")
        return tokens, False


def _has_pair(tokens: Tokens) -> bool:
    return any(token.word == "and" for token in tokens)


def _fitting(word: str, mentions: list[Mention]) -> list[Mention]:
    if word in _HE or word in _SHE:
        other = words.WOMEN if word in _HE else words.MEN
        return [mention for mention in mentions if mention.person and not mention.plural and mention.head not in other]
    if word == "there":
        return [mention for mention in mentions if mention.place]
    if word in _THEY:
        return [mention for mention in mentions if mention.plural]
    return [
        mention
        for mention in mentions
        if not mention.plural
        and (
            not mention.person
            or mention.head[0].isalpha()
            and mention.head not in words.PEOPLE
            and not mention.text.istitle()
        )
    ]


def _stands_out(word: str, fitting: list[Mention], clause: Tokens) -> bool:
    """A wrong guess stores a false fact, so "it" is resolved only after a simple clause."""
    if word in _HE | _SHE or word == "there":
        return True
    return (
        len(fitting) <= 2
        and sum(token.finite for token in clause) <= 1
        and (
            len(fitting) == 1
            or not any(
                token.form is Form.ING and word_at(clause, at - 1) not in words.BE for at, token in enumerate(clause)
            )
        )
    )


def _is_empty(tokens: Tokens, index: int) -> bool:
    """Whether the pronoun stands for nothing: "there is", "it is hard to ...", "I made it"."""
    token = tokens[index]
    if token.word == "there":
        return token.tag is Tag.PRONOUN or word_at(tokens, index - 1) in (
            "out",
            "halfway",
            "almost",
            "nearly",
            "getting",
            "be",
            "been",
            "is",
            "are",
            "was",
            "were",
            "and",
            "always",
        )
    if token.word != "it":
        return False
    if index and tokens[index - 1].lemma in _IDIOMS and tokens[index - 1].lemma != "take":
        return tokens[index - 1].lemma == "make"
    verb = skip_adverbs(tokens, index + 1)
    if tag_at(tokens, verb) is not Tag.VERB or not tokens[verb].finite:
        return False
    main = main_verb(tokens, verb)
    rest = tokens[main + 1 : main + 7]
    if tokens[main].lemma in ("seem", "take", "rain", "snow", "depend") or word_at(rest, 0) in _WEATHER | {"like"}:
        return True
    if tokens[main].lemma not in ("be", "feel"):
        return False
    if any(token.tag in (Tag.TO, Tag.SUBORDINATOR) or token.word == "how" for token in rest[1:]):
        return tag_at(rest, skip_adverbs(rest, 0)) is not Tag.VERB
    return (
        word_at(tokens, main) == "been"
        and any(token.word in words.TIMES for token in rest)
        or word_at(rest, 0) in ("my", "our")
        and any(token.word in words.TIMES | {"birthday", "anniversary"} for token in rest)
    )


def _replaced(tokens: Tokens, index: int, mention: Mention) -> Tokens:
    token, text = tokens[index], mention.text
    if token.tag is Tag.POSSESSIVE:
        text += "'" if mention.plural and text.endswith("s") else "'s"
    elif token.word == "there":
        moving = index and tokens[index - 1].lemma in ("go", "move", "fly", "drive", "travel", "return", "get", "walk")
        worked = any(word.lemma in ("work", "study", "teach") for word in tokens[:index]) or not text.istitle()
        text = f"{'to' if moving else 'at' if worked else 'in'} {text}"
    return parse(join((text, True) if at == index else (word.text, word.spaced) for at, word in enumerate(tokens)))
