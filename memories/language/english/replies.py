"""Complete a short reply from the question before it."""

import re

from memories.language.english import words
from memories.language.english.answers import NO_ANSWER, OFFER, answered
from memories.language.english.cues import cues_in, only_doubts
from memories.language.english.fillers import without_fillers
from memories.language.english.fragments import lowered
from memories.language.english.kinds import is_whole
from memories.language.english.phrases import main_core, main_verb, tag_at, word_at
from memories.language.english.questions import Question, as_heard, declared
from memories.language.english.tagging import parse
from memories.language.english.tokens import Tag, Tokens, wording, written
from memories.language.reader import Cue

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
_ECHO = re.compile(
    r"(?:(?:i|we|it|he|she|they|that) (?:\w+ )?(?:do|does|did|am|is|are|was|have|has|would|will|can) (?:not )?"
    r"|(?:none|not) that i (?:know|am aware) of "
    r"|none |never |not (?:really|at all|yet|anymore) |of course |sure |please (?:do )?|do |at all |, )*"
)
_ABOUT_THE_TALK = words.word_set(
    "else help understand sure questions there that more know ready mean me answer explanation above"
)


def polarity(sentence: Tokens) -> bool | None:
    """True for a reply that opens with a yes, and False for a no."""
    for index, token in enumerate(sentence[:3]):
        if token.word in words.YES:
            return True
        if token.word in words.NO | {"none"} or (token.word, word_at(sentence, index + 1)) == ("not", "really"):
            return False
        if token.word not in ("oh", "um", "uh", "hmm", "well", "haha", "lol", "actually", "god", "gosh", "hell", ","):
            break
    said = wording(without_fillers(sentence[:6]))
    if said and len(sentence) < 6 and _ECHO.fullmatch(said):
        return not ("not " in said or "never " in said)
    return None


def is_echo(tokens: Tokens) -> bool:
    """Whether the words only repeat a yes or a no: "I do", "not at all"."""
    return len(tokens) < 9 and _ECHO.fullmatch(wording(tokens)) is not None


def may_be_short(reply: Tokens, agreed: bool | None) -> bool:
    """Whether the words could need the question before them, which is worth reading only then."""
    if is_echo(reply):
        return agreed is not None
    restated = (
        word_at(reply, 0) in ("it", "that") and word_at(reply, 1) == "is" and word_at(reply, 2) not in words.REACTIONS
    )
    return restated or len(reply) == 1 or not is_whole(reply) or _BY_POSITION.fullmatch(wording(reply)) is not None


def completed(question: Question, reply: Tokens, agreed: bool | None) -> str | None:
    """The statement that a short reply makes, given the yes or no that came with it."""
    if choice := chosen(question, reply):
        return choice
    if wording(reply) == "none " and wording(question.tokens).startswith("how many "):
        return answered(question, parse(f"0 {question.tokens[2].text}")) if len(question.tokens) > 2 else None
    if is_echo(reply):
        return None if agreed is None else confirmed(question, agreed=agreed, detail=[])
    restated = word_at(reply, 0) in ("it", "that") and word_at(reply, 1) == "is"
    if only_doubts(reply) or (_BY_POSITION.fullmatch(wording(reply)) and (question.options or is_whole(reply))):
        return None
    value = [token for token in reply[2 * restated :] if token.word not in ("probably", "maybe")]
    if agreed is None and implies_yes(question, value):
        agreed = True
    statement = None if agreed is None else confirmed(question, agreed=agreed, detail=[] if restated else value)
    return statement or answered(question, value)


def bare_answer(question: Question, remark: Tokens, *, agreed: bool) -> str | None:
    """What a yes or no says by itself, where the remark after it does not say the same more fully."""
    content = {
        token.lemma or token.word
        for token in question.tokens
        if token.tag in (Tag.NOUN, Tag.NAME, Tag.VERB, Tag.ADJECTIVE)
    }
    repeats = any((token.lemma or token.word) in content - {"be", "do"} for token in remark)
    return None if repeats or Cue.HEDGED in cues_in(remark) else confirmed(question, agreed=agreed, detail=[])


def confirmed(question: Question, *, agreed: bool, detail: Tokens) -> str | None:
    """The answer to a yes-or-no question. An accepted offer comes back as the order that it amounts to."""
    tokens = question.tokens
    if offer := OFFER.match(wording(tokens)):
        return as_heard(tokens[offer[0].count(" ") :]) if agreed else None
    about_listener = word_at(tokens, 1 + (word_at(tokens, 1) == "not")) in ("you", "your") or (
        word_at(tokens, 1) == "the" and not any(token.word in words.REACTIONS for token in tokens)
    )
    if question.options or not about_listener or any(token.word in _ABOUT_THE_TALK for token in tokens):
        return None
    statement = declared(tokens, denied=not agreed) if tokens[-1].word not in ("any", "one", "some") else None
    if statement is None:
        return None
    return _with_detail(statement, detail) if agreed and detail else written(statement)


def _with_detail(statement: Tokens, detail: Tokens) -> str:
    if detail[0].tag in (Tag.PREPOSITION, Tag.ADVERB) or detail[-1].word in words.TIMES:
        return f"{written(statement).removesuffix(' before')} {lowered(detail)}"
    if statement[-1].word == "anything":
        return f"{written(statement[:-1])} {lowered(detail)}"
    core = main_core(statement)
    verb = main_verb(statement, core.verb) if core else 0
    if core is None or statement[verb].lemma != "have":
        return written(statement)
    owner, owned = written(statement[: verb + 1]), statement[verb + 1 :]
    if detail[0].tag is Tag.NUMBER and tag_at(detail, 1) is Tag.MARK:
        return f"{owner} {detail[0].text} {written(owned[word_at(owned, 0) in ('a', 'an') :])}{written(detail[1:])}"
    if detail[0].tag in (Tag.NUMBER, Tag.DETERMINER):
        return f"{owner} {lowered(detail)}"
    return f"{written(statement)} ({lowered(detail)})"


def implies_yes(question: Question, reply: Tokens) -> bool:
    """Whether a reply with no "yes" in it agrees all the same: "twice", or "nuts" to "any allergies?"."""
    if not reply or reply[0].word in NO_ANSWER or reply[0].word in words.REACTIONS or reply[0].word in words.NEGATIONS:
        return False
    return (
        reply[0].word in ("once", "twice", "sometimes", "every", "since")
        or wording(question.tokens).startswith("do you have ")
        or word_at(question.tokens, len(question.tokens) - 1) == "anything"
    )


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
    return answered(question, _as_value(option)) or f"I chose {option}"


def _as_value(option: str) -> Tokens:
    """An option of one capitalised word is a name, such as a plan's."""
    tokens = parse(option)
    if len(tokens) == 1 and option.istitle():
        tokens[0].tag = Tag.NAME
    return tokens
