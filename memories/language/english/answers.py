"""Put the words of a reply into the gap of a wh- or either-or question."""

import re

from memories.language.english import words
from memories.language.english.fragments import is_role, lowered, with_article
from memories.language.english.phrases import head_of, tag_at, word_at
from memories.language.english.questions import Question, as_heard, declared
from memories.language.english.tagging import parse
from memories.language.english.tokens import Tag, Tokens, wording, written

OFFER = re.compile(r"(?:(?:would you like|do you want|want) me to|(?:shall|should) i) ")
NO_ANSWER = words.word_set("idk nvm nevermind whatever thanks hmm nothing why what huh k kk skip later good fine")


def answered(question: Question, reply: Tokens) -> str | None:
    """The statement that the words of `reply` make as the answer to a wh- or either-or question."""
    tokens = question.tokens
    if not reply or reply[0].word in NO_ANSWER | words.REACTIONS - {"next", "last", "first"}:
        return None
    value = lowered(reply)
    if not tokens:
        named = _matching_option(question, value)
        return f"I prefer {lowered(parse(named))}" if named in question.options else None
    if tokens[0].word not in words.AUXILIARIES:
        return _answer_to_wh(tokens, reply)
    if not question.options:
        return None
    if offer := OFFER.match(wording(tokens)):
        return f"{as_heard(tokens[offer[0].count(' ') :])} {_matching_option(question, value)}"
    stem = declared(tokens)
    return f"{written(stem)} {_matching_option(question, value)}" if stem else None


def _answer_to_wh(tokens: Tokens, reply: Tokens) -> str | None:
    lead = int(tokens[0].tag in (Tag.PREPOSITION, Tag.TO))
    verb = next((index for index, token in enumerate(tokens) if token.finite), 0)
    if tag_at(tokens, lead) is not Tag.WH:
        return None
    if not verb:
        counted = word_at(tokens, lead + 1) == "many" and reply[0].tag is Tag.NUMBER
        return f"my number of {written(tokens[lead + 2 :])} is {reply[0].text}" if counted else None
    asked, rest = tokens[lead:verb], tokens[verb + 1 :]
    if wording(asked) in ("how ", "why ") or not rest:
        return None
    if tokens[verb].word not in words.AUXILIARIES or rest[0].tag is Tag.VERB or word_at(rest, 1) in ("to", "for"):
        # The question word is itself the subject: "what date works for you".
        subject = _with_unit(asked, reply) if word_at(asked, 1) == "many" else lowered(reply)
        return f"{subject} {as_heard(tokens[verb:])}" if tokens[verb].lemma not in ("bring", "happen") else None
    statement, value = _frame(tokens[verb:]), _with_unit(asked, reply)
    if statement and lead and reply[0].tag not in (Tag.PREPOSITION, Tag.TO):
        return f"{written(statement)} {tokens[0].word} {value}"
    return _filled(statement, asked, reply, value) if statement else None


def _frame(question: Tokens) -> Tokens | None:
    """What follows a question word, as a statement about the speaker that lacks only the answer."""
    auxiliary, rest = question[0].word, question[1:]
    if auxiliary in ("should", "shall") and rest[0].word in words.SPEAKER:
        return parse(f"I want the assistant to {as_heard(rest[1:])}")
    if rest[0].word in words.SPEAKER or not any(token.word in ("you", "your", "the") for token in rest):
        return None
    if auxiliary in words.BE and rest[0].word != "you" and rest[-1].tag in (Tag.NOUN, Tag.NAME):
        return parse(f"{as_heard(rest)} {auxiliary}")
    return declared(question)


def _matching_option(question: Question, value: str) -> str:
    return next((option for option in question.options if value.lower() in option.lower().split()), value)


def _with_unit(asked: Tokens, reply: Tokens) -> str:
    """The reply with the noun that the question supplied: "two" to "how many kids" is "two kids"."""
    value = lowered(reply)
    bare = reply[-1].tag is Tag.NUMBER and not any(token.tag in (Tag.NOUN, Tag.NAME) for token in reply)
    if not bare and word_at(asked, 1) != "size":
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
