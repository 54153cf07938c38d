"""Complete a short reply from the question before it."""

import re

from memories.language.english import words
from memories.language.english.cues import only_doubts
from memories.language.english.fillers import without_fillers
from memories.language.english.fragments import is_role, lowered, with_article
from memories.language.english.kinds import is_whole
from memories.language.english.phrases import head_of, main_core, main_verb, tag_at, word_at
from memories.language.english.questions import Question, as_heard, declared
from memories.language.english.tagging import parse
from memories.language.english.tokens import Tag, Tokens, wording, written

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
_OFFER = re.compile(r"(?:(?:would you like|do you want|want) me to|(?:shall|should) i) ")
_ECHO = re.compile(
    r"(?:(?:i|we|it|he|she|they|that) (?:\w+ )?(?:do|does|did|am|is|are|was|have|has|would|will|can) (?:not )?"
    r"|none |never |not (?:really|at all|yet|anymore) |of course |sure |please (?:do )?|do |at all |, )*"
)
_ABOUT_THE_TALK = words.word_set("else help understand sure questions there that more know ready mean me")
_NO_ANSWER = words.word_set("idk nvm nevermind whatever thanks hmm nothing why what huh k kk skip later good fine")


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


def confirmed(question: Question, *, agreed: bool, detail: Tokens) -> str | None:
    """The answer to a yes-or-no question. An accepted offer comes back as the order that it amounts to."""
    tokens = question.tokens
    if offer := _OFFER.match(wording(tokens)):
        return as_heard(tokens[offer[0].count(" ") :]) if agreed else None
    about_listener = word_at(tokens, 1 + (word_at(tokens, 1) == "not")) in ("you", "your")
    if question.options or not about_listener or any(token.word in _ABOUT_THE_TALK for token in tokens):
        return None
    statement = declared(tokens, denied=not agreed) if tokens[-1].word not in ("any", "one", "some") else None
    if statement is None:
        return None
    return _with_detail(statement, detail) if agreed and detail else written(statement)


def _with_detail(statement: Tokens, detail: Tokens) -> str:
    if detail[0].tag in (Tag.PREPOSITION, Tag.ADVERB) or detail[-1].word in words.TIMES:
        return f"{written(statement).removesuffix(' before')} {lowered(detail)}"
    core = main_core(statement)
    verb = main_verb(statement, core.verb) if core else 0
    if core is None or statement[verb].lemma != "have":
        return written(statement)
    owner, owned = written(statement[: verb + 1]), statement[verb + 1 :]
    if len(detail) == 1 and detail[0].tag is Tag.NUMBER:
        return f"{owner} {detail[0].text} {written(owned[word_at(owned, 0) in ('a', 'an') :])}"
    if detail[0].tag in (Tag.NUMBER, Tag.DETERMINER):
        return f"{owner} {lowered(detail)}"
    return f"{written(statement)} ({lowered(detail)})"


def implies_yes(question: Question, reply: Tokens) -> bool:
    """Whether a reply with no "yes" in it agrees all the same: "twice", or "nuts" to "any allergies?"."""
    if not reply or reply[0].word in _NO_ANSWER or reply[0].word in words.REACTIONS or reply[0].word in words.NEGATIONS:
        return False
    return reply[0].word in ("once", "twice", "sometimes", "every", "since") or wording(question.tokens).startswith(
        "do you have "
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


def answered(question: Question, reply: Tokens) -> str | None:
    """The statement that the words of `reply` make as the answer to a wh- or either-or question."""
    tokens = question.tokens
    if not reply or reply[0].word in _NO_ANSWER | words.REACTIONS - {"next", "last", "first"}:
        return None
    value = lowered(reply)
    if not tokens:
        named = _matching_option(question, value)
        return f"I prefer {lowered(parse(named))}" if named in question.options else None
    if tokens[0].word not in words.AUXILIARIES:
        return _answer_to_wh(tokens, reply)
    if not question.options:
        return None
    if offer := _OFFER.match(wording(tokens)):
        return f"{as_heard(tokens[offer[0].count(' ') :])} {_matching_option(question, value)}"
    stem = declared(tokens)
    return f"{written(stem)} {_matching_option(question, value)}" if stem else None


def _answer_to_wh(tokens: Tokens, reply: Tokens) -> str | None:
    if word_at(tokens, 0) in ("what", "which", "who") or word_at(tokens, 1) == "many":
        verb = next((index for index, token in enumerate(tokens) if token.finite), 0)
        if (
            verb
            and (tokens[verb].word not in words.AUXILIARIES or tag_at(tokens, verb + 1) is Tag.VERB)
            and word_at(tokens, verb + 1) != "you"
        ):
            counted = _with_unit(tokens[:verb], reply) if word_at(tokens, 1) == "many" else lowered(reply)
            return f"{counted} {as_heard(tokens[verb:])}" if tokens[verb].lemma not in ("bring", "happen") else None
    lead = int(tokens[0].tag in (Tag.PREPOSITION, Tag.TO))
    auxiliary = next((index for index, token in enumerate(tokens) if token.word in words.AUXILIARIES), 0)
    if (
        tag_at(tokens, lead) is not Tag.WH
        or not auxiliary
        or (word_at(tokens, auxiliary + 1) == "i" and word_at(tokens, auxiliary + 2) in ("help", "do", "assist"))
    ):
        return None
    asked = tokens[lead:auxiliary]
    if [token.word for token in asked] in (["how"], ["why"]):
        return None
    statement = declared(tokens[auxiliary:])
    if statement is None or not any(token.word in ("you", "your", "the") for token in tokens):
        return None
    value, rest = _with_unit(asked, reply), tokens[auxiliary + 1 :]
    if tokens[auxiliary].word in words.BE and word_at(rest, 0) != "you" and rest[-1].tag in (Tag.NOUN, Tag.NAME):
        statement = parse(f"{as_heard(rest)} {tokens[auxiliary].word}")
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
    verbs = [
        index
        for index, token in enumerate(statement)
        if (token.tag is Tag.VERB and statement[index - 1].tag not in (Tag.NOUN, Tag.ADJECTIVE)) or token.finite
    ]
    if wording(statement) in ("i do ", "i do for a living ", "i do for work "):
        return (
            f"I am {with_article(reply)}"
            if is_role(head_of(reply)) or reply[-1].word.endswith(("er", "or"))
            else f"I work in {value}"
        )
    if last.tag in (Tag.PREPOSITION, Tag.TO):
        return f"{said} {written(reply[1:]) if reply[0].word == last.word else value}"
    if preposition := _preposition(asked, reply, statement[verbs[-1]].lemma if verbs else ""):
        return f"{said} {preposition} {value}"
    adverbial = asked[0].word in ("when", "where") or word_at(asked, 1) in words.TIMES | {"often", "long", "date"}
    if adverbial or not verbs or (statement[verbs[-1]].lemma == "be" and verbs[-1] == len(statement) - 1):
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
        if len(reply) == 1 and (first.word in words.MONTHS or (len(first.word) == 4 and first.word.isdigit()))
        else "on"
    )
