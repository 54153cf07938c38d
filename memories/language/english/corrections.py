"""Apply a correction to what was just said: "sorry, I meant Friday" gives the earlier sentence with Friday in it."""

import re
from dataclasses import dataclass

from memories.language.english import words
from memories.language.english.cues import denies
from memories.language.english.cursor import NOMINAL
from memories.language.english.fragments import lowered
from memories.language.english.lexicon import Form
from memories.language.english.phrases import main_core, main_verb, phrase_end, word_at
from memories.language.english.tokens import Tag, Token, Tokens, wording, written

_CORRECTING = re.compile(
    r"(?:i (?:meant|mean)(?: to (?:say|type|write))?|meant|(?:(?:can|could) you |let us )?(?:make (?:that|it)"
    r"|(?:change|move|switch|push|bump) (?:that|it) to)|(?:that|it) should (?:be|say|have been)|should be) "
)
_RESTATING = re.compile(r"(?:it|that) (?:is|was) (?:actually |now )?")
_ACCEPTING = re.compile(
    r"(?<!\S)(?:(?:would be|is|will be) (?:fine|ok|okay|better)|works(?: better)?|will do|now) (?:too )?$"
)
_RETRACTING = re.compile(
    r"(?:(?:that|it) (?:is|was|got|has been) (?:now )?(?:off|cancell?ed|called off|not happening)"
    r"|(?:that|it) fell through"
    r"|not(?= any)) (?:anymore |any more |now |after all )?"
)
_APOLOGY = words.word_set("sorry oops actually wait correction typo no nope scratch mistake bad wrong mean")
_CONTRASTS = [
    words.DAYS,
    {day + "s" for day in words.WEEKDAYS},
    words.MONTHS,
    words.MEN | words.WOMEN,
    *(
        words.word_set(group)
        for group in (
            "window aisle middle",
            "morning afternoon evening night",
            "daily weekly monthly quarterly yearly annually",
            "small medium large xs xl xxl",
            "left right",
            "black white red green blue yellow orange purple pink grey gray brown silver navy",
        )
    ),
]
_SHAPES = [
    re.compile(shape)
    for shape in (r"\S+@\S+", r"\d{1,2}(?::\d\d)?[ap]m|\d{1,2}:\d\d|noon", r"[$€£¥]\S+", r"\d{1,2}(?:st|nd|rd|th)")
]
_NUMBER, _NAME = -1, -2


@dataclass(frozen=True, slots=True)
class Correction:
    value: Tokens
    wrong: Tokens
    explicit: bool


def correction_in(tokens: Tokens, *, apologised: bool) -> Correction | None:
    """The new value that a clause offers for the previous one, if that is all it does."""
    said = wording(tokens[:9])
    explicit = _CORRECTING.match(said)
    opening = explicit or _RESTATING.match(said)
    rest = tokens[opening[0].count(" ") if opening else 0 :]
    if accepting := _ACCEPTING.search(wording(rest[-6:])):
        rest = rest[: -accepting[0].count(" ")]
    cut = next((index for index, token in enumerate(rest) if token.word in ("not", "instead")), len(rest))
    value = [token for token in rest[:cut] if token.tag is not Tag.MARK and token.word not in ("actually", "sorry")]
    wrong = [token for token in rest[cut + 1 :] if token.word != "of"]
    if not 0 < len(value) <= 5 or any(token.finite for token in rest):
        return None
    if (
        explicit
        or apologised
        or cut < len(rest)
        or "actually " in said
        or (len(tokens) == 2 and tokens[1].word == "now")
    ):
        return Correction(value, wrong, explicit=explicit is not None and explicit[0].startswith(("i ", "meant")))
    return None


def retracts(tokens: Tokens) -> bool:
    return len(tokens) < 8 and _RETRACTING.fullmatch(wording(tokens)) is not None


def retracted(earlier: Tokens) -> str | None:
    """The earlier clause as something that no longer holds. What is past, or a denial, cannot be taken back so."""
    core = main_core(earlier)
    if core is None or earlier[core.verb].form is Form.PAST or denies(earlier):
        return None
    verb = earlier[core.verb]
    place = core.verb + (verb.lemma == "be" or verb.word in words.MODALS)
    return f"{written(earlier[:place])} no longer {written(earlier[place:])}"


def extended(earlier: Tokens, addition: Tokens) -> str | None:
    """The earlier clause with another object: "and ramen" after "I like sushi"."""
    core = main_core(earlier)
    if core is None or phrase_end(addition, 0) < len(addition) or addition[-1].tag not in (Tag.NOUN, Tag.NAME):
        return None
    start = _last_phrase_start(earlier)
    verb = main_verb(earlier, core.verb)
    if (
        not verb < start < len(earlier)
        or start - verb > 3
        or any(token.tag in NOMINAL for token in earlier[verb:start])
    ):
        return None
    return _spliced(earlier, start - (earlier[start - 1].tag is Tag.DETERMINER), len(earlier), addition)


def _last_phrase_start(tokens: Tokens) -> int:
    """Where the nouns and adjectives that end a clause begin."""
    return (
        max(
            (i for i, token in enumerate(tokens) if token.tag not in NOMINAL and token.tag is not Tag.ADJECTIVE),
            default=-1,
        )
        + 1
    )


def apologises(sentence: Tokens) -> bool:
    return any(token.word in _APOLOGY for token in sentence[:4])


def _kind(token: Token) -> int | None:
    """A number that values which can stand in for each other share."""
    for index, group in enumerate(_CONTRASTS):
        if token.word in group:
            return index
    for index, shape in enumerate(_SHAPES, len(_CONTRASTS)):
        if shape.fullmatch(token.word):
            return index
    if token.tag is Tag.NUMBER or any(char.isdigit() for char in token.word):
        return _NUMBER
    return _NAME if token.tag is Tag.NAME else None


def corrected(earlier: Tokens, correction: Correction) -> str | None:
    """The earlier clause with the new value in the place of the old, if that place is clear."""
    value, said = correction.value, [token.word for token in earlier]
    wrong = [token.word for token in correction.wrong]
    for start in range(len(said) if wrong else 0):
        if said[start : start + len(wrong)] == wrong:
            return _spliced(earlier, start, start + len(wrong), value)
    fresh = [token for token in value if token.word not in said and token.tag not in (Tag.PREPOSITION, Tag.DETERMINER)]
    if fresh and all(_kind(token) is not None for token in fresh):
        swapped = _swapped(earlier, fresh, value)
        if swapped or not correction.explicit:
            return swapped
    if not correction.explicit or not fresh:
        return None
    start = _last_phrase_start(earlier)
    if not 0 < start < len(earlier) or _kind(earlier[-1]) not in (None, _NAME, _kind(value[-1])):
        return None
    start -= value[0].tag is earlier[start - 1].tag
    return _spliced(earlier, start, len(earlier), value)


def _swapped(earlier: Tokens, fresh: Tokens, value: Tokens) -> str | None:
    """Put each new word where the earlier clause has one of its kind."""
    if all(token.tag is Tag.NAME and _kind(token) == _NAME for token in fresh):
        names = [index for index, token in enumerate(earlier) if _kind(token) == _NAME]
        together = names and names[-1] - names[0] == len(names) - 1
        return _spliced(earlier, names[0], names[-1] + 1, [t for t in value if t.tag is Tag.NAME]) if together else None
    result = list(earlier)
    for token in fresh:
        places = [index for index, old in enumerate(earlier) if _kind(old) == _kind(token)]
        bare = not places and _kind(token) == _NUMBER
        if bare:
            places = [index for index, old in enumerate(earlier) if any(char.isdigit() for char in old.word)]
        if len(places) > 1:
            unit = word_at(value, value.index(token) + 1)
            places = [index for index in places if unit and word_at(earlier, index + 1) == unit]
        if not places:
            return None
        old = earlier[places[0]]
        # A bare "5" for "3pm" or "$30" keeps the unit.
        text = re.sub(r"\d[\d.,:]*", token.text, old.text, count=1) if bare and token.word.isdigit() else token.text
        result[places[0]] = Token(text, text.lower(), old.start, old.end, old.spaced)
    return _with_fitting_articles(written(result))


def _spliced(earlier: Tokens, start: int, end: int, value: Tokens) -> str:
    return _with_fitting_articles(f"{written(earlier[:start])} {lowered(value)} {written(earlier[end:])}".strip())


def _with_fitting_articles(text: str) -> str:
    return re.sub(r"\ban? (?=([a-z]))(?![uh]|one|eu)", lambda match: "an " if match[1] in "aeio" else "a ", text)
