"""Read the question that a reply answers, and turn it into the frame of a statement."""

import re
from dataclasses import dataclass

from memories.language.english import words
from memories.language.english.fillers import opening_end, without_fillers
from memories.language.english.fragments import lowered
from memories.language.english.kinds import is_question
from memories.language.english.lexicon import find_verb, past_tense, third_person
from memories.language.english.phrases import phrase_end, skip_adverbs, tag_at, word_at
from memories.language.english.tagging import parse, tag
from memories.language.english.tokens import Tag, Tokens, cut_sentences, join, tokenize, wording, written
from memories.language.layout import cut_lines, listed_items

_SWAPPED = {"your": "my", "yours": "mine", "yourself": "myself"}
_ASKS_FOR = re.compile(
    r"(?:(?:can|could|would|will|may) (?:you|i) )?(?:please )?"
    r"(?:tell me|give me|let me know|provide|share|confirm|enter|have|get|ask|know) (?=your |the )"
)


@dataclass(frozen=True, slots=True)
class Question:
    """The last thing asked, without its options if it lists any."""

    tokens: Tokens
    options: list[str]


def last_question(text: str) -> Question | None:
    sentences = [
        sentence for line in cut_lines(text) for sentence in cut_sentences(tokenize(text, line.start, line.end))
    ]
    options = listed_items(text)
    asked = [s for s in sentences if "?" in s[-1].word] or sentences[-1:]
    if not asked or len(asked[-1]) > 60:
        return Question([], options) if options else None
    tokens = tag(asked[-1])
    starts = [opening_end(tokens, 0)] + [
        opening_end(tokens, i) for i, t in enumerate(tokens) if t.word in (",", "-", "—")
    ]
    start = next((start for start in starts if is_question(tokens, start)), starts[0])
    if "?" not in tokens[-1].word and not is_question(tokens, start) and not _ASKS_FOR.match(wording(tokens[start:])):
        return Question([], options) if options else None
    # Of two questions in one, a short reply answers the first.
    end = next(
        (i for i in range(start + 2, len(tokens) - 1) if tokens[i].word == "and" and tokens[i + 1].tag is Tag.WH),
        len(tokens),
    )
    tokens, inline = _without_options(without_fillers(tokens[start:end]))
    return Question(_in_full(tokens), options or inline)


def _without_options(tokens: Tokens) -> tuple[Tokens, list[str]]:
    last = max((index for index, token in enumerate(tokens) if token.word == "or"), default=0)
    if (
        not last
        or word_at(tokens, last + 1) in ("not", "anything", "something")
        or any(t.word == "any" for t in tokens)
    ):
        return tokens, []
    marks = [index for index, token in enumerate(tokens[:last]) if token.word in (":", "-", "—", "–", "(")]
    if not marks and tokens[0].tag is Tag.WH:
        marks = [index for index, token in enumerate(tokens[:last]) if token.word == ","][:1]
    if marks:
        stem, start = marks[0], marks[0] + 1
    else:
        start = next((index for index, token in enumerate(tokens[:last]) if token.word == ","), last) - 1
        while start > 0 and tokens[start - 1].tag in (Tag.NOUN, Tag.NAME, Tag.ADJECTIVE, Tag.DETERMINER, Tag.NUMBER):
            start -= 1
        stem = start
    options = re.split(r",? or |, ", written(tokens[start:]).rstrip(")"))
    return tokens[:stem], [option for option in options if option]


def _in_full(tokens: Tokens) -> Tokens:
    """Spell out "Any pets?", "Your name?" and "Please give me your address" as whole questions."""
    if match := _ASKS_FOR.match(wording(tokens)):
        return parse(f"what is {written(tokens[match[0].count(' ') :])}")
    if word_at(tokens, 0) == "any":
        return parse(f"do you have {lowered(tokens)}")
    if word_at(tokens, 0) == "your":
        return parse(f"what is {lowered(tokens)}")
    return tokens


def as_heard(tokens: Tokens, *, speaker: str = "") -> str:
    """Someone else's words from the listener's side: "your dog" is "my dog", and "my dog" is the `speaker`'s."""
    other = speaker or "the assistant"
    pieces = []
    for index, token in enumerate(tokens):
        text = _SWAPPED.get(token.word, token.text)
        if token.word == "you":
            subject = not index or tag_at(tokens, skip_adverbs(tokens, index + 1)) is Tag.VERB
            text = "I" if subject else "me"
        elif token.word in ("are", "were") and word_at(tokens, index - 1) == "you":
            text = "am" if token.word == "are" else "was"
        elif token.word in words.FIRST_PERSON and token.tag is not Tag.NAME:
            text = f"{other}'s" if token.tag is Tag.POSSESSIVE else other
        pieces.append((text, token.spaced))
    return join(pieces)


def declared(question: Tokens, *, denied: bool = False) -> Tokens | None:
    """A question that opens with its auxiliary, in the order of a statement and in the first person."""
    start = 1 + (word_at(question, 1) == "not")
    if word_at(question, 0) not in words.AUXILIARIES or start >= len(question):
        return None
    auxiliary, end = question[0].word, phrase_end(question, start)
    if question[start].word != "you":
        # With the auxiliary gone from before it, the verb or adjective may have been read as part of the subject.
        last = question[end - 1]
        takes_last = find_verb(last.word) if auxiliary not in words.BE else last.tag is Tag.ADJECTIVE
        end -= bool(takes_last and end - start > 2 and tag_at(question, skip_adverbs(question, end)) is not Tag.VERB)
    subject, rest = as_heard(question[start:end]), question[end:]
    if denied and word_at(rest, 0) == "still":
        return declared([*question[:end], *parse(" no longer"), *rest[1:]])
    if not denied:
        rest = [token for token in rest if token.word not in ("any", "ever")]
    if subject == "I":
        auxiliary = {"are": "am", "were": "was"}.get(auxiliary, auxiliary)
    verb = skip_adverbs(rest, 0)
    if denied or auxiliary not in words.DO or verb >= len(rest):
        return parse(f"{subject} {auxiliary}{' not' * denied} {as_heard(rest)}")
    base = rest[verb].word
    inflected = {"do": base, "does": third_person(base), "did": past_tense(base)}[auxiliary]
    return parse(f"{subject} {written(rest[:verb])} {inflected} {as_heard(rest[verb + 1 :])}")
