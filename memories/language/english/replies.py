"""Complete a short reply from the question before it."""

import re
from dataclasses import dataclass

from memories.language.english import words
from memories.language.english.clauses import is_question
from memories.language.english.fillers import opening_end, without_fillers
from memories.language.english.fragments import is_role, lowered, with_article
from memories.language.english.lexicon import find_verb, past_tense, third_person
from memories.language.english.phrases import head_of, phrase_end, skip_adverbs, tag_at, word_at
from memories.language.english.tagging import parse, tag
from memories.language.english.tokens import Tag, Tokens, cut_sentences, join, tokenize, wording, written
from memories.language.layout import cut_lines, listed_items

_SWAPPED = {"your": "my", "yours": "mine", "yourself": "myself"}
_POSITIONS = {
    **{word: index for index, word in enumerate(("first", "second", "third", "fourth", "fifth"))},
    **{word: index for index, word in enumerate(("1st", "2nd", "3rd", "4th", "5th"))},
    **{"last": -1, "latter": -1, "former": 0},
}
_BY_POSITION = re.compile(
    r"(?:(?:i|we|let|us|will|would|like|want|prefer|take|go|with|for|do|pick|choose|think|just|probably) )*(?:the )?"
    rf"(?:({'|'.join(_POSITIONS)}|middle) (?:one |option |choice )?|(?:option |number |#)([1-9a-e]) )"
    r"(?:(?:sounds|looks|is|works|good|best|fine|great|for|me|us) )*"
)
_ASKS_FOR = re.compile(
    r"(?:(?:can|could|would|will|may) (?:you|i) )?(?:please )?"
    r"(?:tell me|give me|let me know|provide|share|confirm|enter|have|get|ask|know) (?=your |the )"
)
_OFFER = re.compile(r"(?:(?:would you like|do you want|want) me to|(?:shall|should) i) ")
_ECHO = re.compile(
    r"(?:(?:i|we|it|he|she|they|that) (?:\w+ )?(?:do|does|did|am|is|are|was|have|has|would|will|can) (?:not )?"
    r"|none |never |not (?:really|at all|yet|anymore) |of course |sure |please (?:do )?|do |at all |, )*"
)
_NO_ANSWER = words.word_set("idk nvm nevermind whatever thanks hmm nothing why what huh k kk skip later good fine")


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
    tokens, inline = _without_options(without_fillers(tokens[start:]))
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


def _declared(question: Tokens, *, denied: bool = False) -> Tokens | None:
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


def polarity(sentence: Tokens) -> bool | None:
    """True for a reply that opens with a yes, and False for a no."""
    for index, token in enumerate(sentence[:3]):
        if token.word in words.YES:
            return True
        if token.word in words.NO | {"none"} or (token.word, word_at(sentence, index + 1)) == ("not", "really"):
            return False
        if token.word not in ("oh", "um", "uh", "hmm", "well", "haha", "lol", "actually", ","):
            break
    said = wording(without_fillers(sentence[:6]))
    if said and len(sentence) < 6 and _ECHO.fullmatch(said):
        return not ("not " in said or "never " in said)
    return None


def is_echo(tokens: Tokens) -> bool:
    """Whether the words only repeat a yes or a no: "I do", "not at all"."""
    return len(tokens) < 9 and _ECHO.fullmatch(wording(tokens)) is not None


def confirmed(question: Question, *, agreed: bool, detail: Tokens) -> str | None:
    """The answer to a yes-or-no question. An accepted offer comes back as the order that it amounts to."""
    tokens = question.tokens
    if offer := _OFFER.match(wording(tokens)):
        return as_heard(tokens[offer[0].count(" ") :]) if agreed else None
    start = 1 + (word_at(tokens, 1) == "not")
    if question.options or word_at(tokens, start) not in ("you", "your"):
        return None
    about_talk = ("else", "help", "understand", "sure", "questions", "there", "that", "more", "know", "ready", "mean")
    if (
        any(token.word in about_talk for token in tokens)
        or word_at(tokens, 0) in ("can", "could")
        and any(t.word == "me" for t in tokens)
    ):
        return None
    statement = _declared(tokens, denied=not agreed)
    if statement is None or not detail or not agreed:
        return written(statement) if statement else None
    if detail[0].tag in (Tag.PREPOSITION, Tag.ADVERB) or detail[-1].word in words.TIMES:
        return f"{written(statement)} {lowered(detail)}"
    if word_at(statement, 1) != "have" or tag_at(statement, 2) is Tag.VERB:
        return written(statement)
    if len(detail) == 1 and detail[0].tag is Tag.NUMBER:
        return f"I have {detail[0].text} {written(statement[2 + (word_at(statement, 2) in ('a', 'an')) :])}"
    if detail[0].tag in (Tag.NUMBER, Tag.DETERMINER):
        return f"I have {lowered(detail)}"
    return f"{written(statement)}: {lowered(detail)}"


def chosen(question: Question, reply: Tokens) -> str | None:
    """The option that a reply picks by its position."""
    said = wording(reply[:12])
    options = question.options
    match = _BY_POSITION.fullmatch(said)
    if match and match[1]:
        index = len(options) // 2 if match[1] == "middle" else _POSITIONS[match[1]]
    elif match or (re.fullmatch(r"[1-9] ", said) and not any(char.isdigit() for char in "".join(options))):
        mark = match[2] if match else said[0]
        index = int(mark) - 1 if mark.isdigit() else "abcde".index(mark)
    else:
        return None
    if not -len(options) <= index < len(options):
        return None
    option = re.split(r": | [-–—] ", options[index].replace("*", ""))[0].strip(" .,?")[:120]
    return (answered(question, parse(option)) if option else None) or f"I chose {option}"


def answered(question: Question, reply: Tokens) -> str | None:
    """The statement that the words of `reply` make as the answer to a wh- or either-or question."""
    tokens = question.tokens
    if not tokens or not reply or reply[0].word in _NO_ANSWER | words.REACTIONS - {"next", "last", "first"}:
        return None
    value = lowered(reply)
    if tokens[0].word in words.AUXILIARIES:
        stem = _declared(tokens) if question.options else None
        return f"{written(stem)} {_matching_option(question, value)}" if stem else None
    lead = int(tokens[0].tag in (Tag.PREPOSITION, Tag.TO))
    auxiliary = next((index for index, token in enumerate(tokens) if token.word in words.AUXILIARIES), 0)
    if (
        tag_at(tokens, lead) is not Tag.WH
        or not auxiliary
        or word_at(tokens, auxiliary + 1) == "i"
        and word_at(tokens, auxiliary + 2) in ("help", "do", "assist")
    ):
        return None
    asked = tokens[lead:auxiliary]
    if [token.word for token in asked] in (["how"], ["why"]):
        return None
    statement = _declared(tokens[auxiliary:])
    if statement is None or not any(token.word in ("you", "your", "the") for token in tokens):
        return None
    value = _with_unit(asked, reply)
    if lead and reply[0].tag not in (Tag.PREPOSITION, Tag.TO):
        return f"{written(statement)} {tokens[0].word} {value}"
    return _filled(statement, asked, reply, value)


def _matching_option(question: Question, value: str) -> str:
    return next((option for option in question.options if value.lower() in option.lower().split()), value)


def _with_unit(asked: Tokens, reply: Tokens) -> str:
    """The reply with the noun that the question supplied: "two" to "how many kids" is "two kids"."""
    value = lowered(reply)
    if reply[-1].tag is not Tag.NUMBER and word_at(asked, 1) != "size":
        return value
    if word_at(asked, 1) == "many":
        return f"{value} {written(asked[2:])}"
    if word_at(asked, 1) == "old":
        return f"{value} years old"
    if (
        asked[0].word != "how"
        and len(asked) > 1
        and asked[1].word not in words.TIMES | {"date"}
        and asked[1].word not in value
    ):
        return (
            f"{asked[1].word} {value} {written(asked[2:])}"
            if asked[1].word == "size"
            else f"{written(asked[1:])} {value}"
        )
    return value


def _filled(statement: Tokens, asked: Tokens, reply: Tokens, value: str) -> str:
    """The statement with the value in the gap that the question word left."""
    said, last = written(statement), statement[-1]
    verbs = [index for index, token in enumerate(statement) if token.tag is Tag.VERB]
    if wording(statement) in ("i do ", "i do for a living ", "i do for work "):
        return f"I am {with_article(reply)}" if is_role(head_of(reply)) else f"I work in {value}"
    if last.tag in (Tag.PREPOSITION, Tag.TO):
        return f"{said} {written(reply[1:]) if reply[0].word == last.word else value}"
    if preposition := _preposition(asked, reply, statement[verbs[-1]].lemma if verbs else ""):
        return f"{said} {preposition} {value}"
    adverbial = asked[0].word in ("when", "where") or word_at(asked, 1) in words.TIMES | {"often", "long", "date"}
    if adverbial or not verbs or statement[verbs[-1]].lemma == "be" and verbs[-1] == len(statement) - 1:
        return f"{said} {value}"
    gap = verbs[-1] + 1
    if tag_at(statement, gap) in (Tag.DETERMINER, Tag.POSSESSIVE, Tag.PRONOUN):
        return f"{said} {'for' if word_at(asked, 1) == 'many' else 'to be'} {value}"
    return f"{written(statement[:gap])} {value} {written(statement[gap:])}"


def _preposition(asked: Tokens, reply: Tokens, verb: str) -> str:
    first = reply[0]
    if first.tag in (Tag.PREPOSITION, Tag.TO, Tag.ADVERB) or first.word in ("next", "last", "this", "every", "home"):
        return ""
    if asked[0].word == "where":
        if verb in ("go", "move", "fly", "travel", "head", "ship", "send", "deliver"):
            return "to"
        return "at" if verb in ("work", "study", "stay", "shop") or first.tag is Tag.NUMBER else "in"
    if word_at(asked, 1) == "long":
        return "" if verb in ("be", "take") else "for"
    if asked[0].word != "when" and word_at(asked, 1) not in words.TIMES | {"date"}:
        return ""
    if word_at(asked, 1) == "time" or re.search(r"\d(?:[ap]m|:\d)", first.word) or first.word == "noon":
        return "at"
    return (
        "in"
        if len(reply) == 1 and (first.word in words.MONTHS or len(first.word) == 4 and first.word.isdigit())
        else "on"
    )
