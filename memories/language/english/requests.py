"""Requests: tell the one-off from the standing, and find the facts that either takes for granted."""

import re
from collections.abc import Iterator

from memories.language.english import words
from memories.language.english.drafts import Draft
from memories.language.english.fragments import lowered, with_article
from memories.language.english.lexicon import Form
from memories.language.english.phrases import core_at, head_of, phrase_end, skip_adverbs, tag_at, word_at
from memories.language.english.tagging import parse
from memories.language.english.tokens import Tag, Tokens, wording, written

_POLITE = re.compile(
    r"(?:(?:can|could|would|will) you (?!like |rather |say |ever |believe )"
    r"|(?:i|we) (?:\w+ )?(?:want|need|would like|would love|would prefer) (?:for )?you to "
    r"|i (?:was|am) (?:\w+ )?(?:wondering|hoping) (?:if |whether )?you (?:could|can|would) "
    r"|you (?:should|must|can) (?=always |never |call me )|make sure (?:to|you) |be sure to )(?:please |just |also |maybe )*"
)
_INDIRECT_QUESTION = re.compile(
    r"(?:i |we )(?:\w+ ){0,3}(?:wonder|wondering|curious|to know|to ask) (?:if|whether|what|how|why|which|where|when|about) "
)
_LASTING = re.compile(
    r"(?<!\S)(?:always|never|from now on|going forward|in (?:the )?future|by default|whenever|every|each time|ever"
    r"|any ?more|from (?:today|here on)|at all times|(?:all|any) (?:of )?(?:my|our|your|future)|when (?:you|i)) "
)
_ARRANGING = words.word_set(
    "remind book reserve schedule reschedule rebook cancel subscribe unsubscribe notify alert renew"
)
_CONTACTING = words.word_set(
    "call email text contact send ship deliver bill address message phone reply respond answer use"
)
_PASSIVE = {"remind": "reminded", "call": "called", "notify": "notified", "alert": "alerted", "address": "addressed",
            "email": "emailed", "text": "texted", "contact": "contacted", "wake": "woken"}  # fmt: skip
_EVENTS = words.word_set(
    "trip flight wedding interview exam appointment meeting party holiday vacation presentation surgery race "
    "marathon move visit deadline conference test recital reservation booking"
)


def order_in(tokens: Tokens) -> Tokens | None:
    """The order that a polite form wraps: "book a table" in "could you book a table"."""
    match = _POLITE.match(wording(tokens[:12]))
    return tokens[match[0].count(" ") :] or None if match else None


def asks_indirectly(tokens: Tokens) -> bool:
    return _INDIRECT_QUESTION.match(wording(tokens[:8])) is not None


def order_start(tokens: Tokens) -> int | None:
    """Where the verb group of an order begins, after any setting: "On long flights give me ..."."""
    for index, token in enumerate(tokens[:20]):
        if token.tag is not Tag.VERB and token.word not in words.REQUESTS | words.ORDERS:
            continue
        start = index
        while start and tokens[start - 1].word in ("always", "never", "only", "just", "please"):
            start -= 1
        led = tokens[0].tag in (Tag.PREPOSITION, Tag.SUBORDINATOR, Tag.WH, Tag.ADVERB) or tokens[0].word in (
            "going",
            "next",
            "every",
        )
        sure = (
            start < index
            or word_at(tokens, start - 1) in (",", "on")
            or word_at(tokens, index + 1) in ("me", "it", "us", "not")
        )
        if (token.form is Form.BASE or token.tag is not Tag.VERB) and (not start or (led and sure)):
            if word_at(tokens, start - 1) not in words.SUBJECT_ONLY | {"you", "to"}:
                return start
    return None


def is_standing(tokens: Tokens, start: int) -> bool:
    index = skip_adverbs(tokens, start)
    refused = word_at(tokens, index) == "stop" or word_at(tokens, index + 1) == "not"
    if word_at(tokens, index + 1) == "not":
        index = skip_adverbs(tokens, index + 1)
    verb, follows, said = word_at(tokens, index), word_at(tokens, index + 1), wording(tokens)
    if verb == "remind":
        return word_at(tokens, index + 2) not in words.QUESTION_WORDS
    if verb in _ARRANGING or (verb, follows) in (
        ("call", "me"),
        ("wake", "me"),
        ("sign", "me"),
        ("address", "me"),
        ("refer", "to"),
    ):
        return True
    if verb in ("set", "add", "put") and any(
        token.word in ("reminder", "alarm", "calendar", "default") for token in tokens
    ):
        return True
    if verb in ("mind", "worry", "forget", "tell", "explain", "list", "write") and not said.startswith(
        ("always", "never t", "never w", "from now")
    ):
        return False
    lasting = _LASTING.search(said) is not None
    return (
        lasting
        or (refused and (verb in _CONTACTING | {"stop", "suggest", "recommend"}))
        or (verb in _CONTACTING and "instead " in said and "for " in said)
    )


def as_wish(tokens: Tokens, start: int) -> str:
    """An order in the words "I want ..."."""
    setting = [token for token in tokens[:start] if token.word != ","]
    index = skip_adverbs(tokens, start)
    adverbs = [token.word for token in tokens[start:index] if token.word not in ("please", "just")]
    want = " ".join(["I", *(word for word in adverbs if word != "only"), "want"])
    if word_at(tokens, index) == "do" and word_at(tokens, index + 1) == "not":
        want, index = "I do not want", skip_adverbs(tokens, index + 1)
    if index >= len(tokens):
        return f"I want the assistant to {lowered(tokens)}"
    verb, follows = tokens[index].word, word_at(tokens, index + 1)
    only = "only " if "only" in adverbs else ""
    rest = written(tokens[index + 1 + (follows in ("me", "us")) :])
    if verb in _PASSIVE and follows in ("me", "us"):
        wish = f"to be {_PASSIVE[verb]} {rest}"
    elif (verb, follows) == ("make", "it"):
        wish = written(tokens[index + 2 :])
    elif verb in ("give", "get") and follows in ("me", "us"):
        wish = rest
    elif verb in _ARRANGING or verb == "use":
        wish = f"to {verb} {rest}"
    else:
        wish = f"the assistant to {lowered(tokens[index:])}"
    return f"{want} {only}{wish} {lowered(setting) if setting else ''}".strip()


def presupposed(request: Tokens) -> Iterator[Draft]:
    """What a question or an order says of the speaker in passing: "for my son Eli", "now that I work nights"."""
    index = 0
    while index < len(request):
        token = request[index]
        found = None
        if token.word in ("my", "our") and token.tag is Tag.POSSESSIVE:
            found = _possession(request, index)
        elif token.word in ("that", "given", "considering") and word_at(request, index - 1) in (
            "now",
            "given",
            "considering",
            ",",
        ):
            if word_at(request, index + 1) in ("i", "we", "my", "our") and core_at(request, index + 1):
                found = len(request), written(request[index + 1 :])
        elif (
            token.word == "as"
            and word_at(request, index + 1) in ("a", "an")
            and word_at(request, index - 1) in (",", "me")
        ):
            end = phrase_end(request, index + 1)
            found = end, f"I am {written(request[index + 1 : end])}"
        if found:
            end, fact = found
            yield Draft(token.start, request[end - 1].end, parse(fact))
            index = end
        else:
            index += 1


def _possession(tokens: Tokens, start: int) -> tuple[int, str] | None:
    """Where a telling phrase with "my" ends, and the fact in it. A plain "my code" tells nothing."""
    end = phrase_end(tokens, start)
    end = next((index for index in range(start, end) if tokens[index].tag is Tag.GENITIVE), end)
    phrase = tokens[start + 1 : end]
    if not phrase:
        return None
    head = head_of(phrase)
    relative = end + (word_at(tokens, end) == ",")
    if word_at(tokens, relative) == "who" and tag_at(tokens, skip_adverbs(tokens, relative + 1)) is Tag.VERB:
        stop = next((index for index in range(relative, len(tokens)) if tokens[index].word == ","), len(tokens))
        return stop, f"my {written(phrase)} {written(tokens[relative + 1 : stop])}"
    if head.word in words.PEOPLE and phrase[-1].tag is Tag.NAME:
        name = phrase.index(head) + 1
        return end, f"I have {with_article(phrase[:name])} named {written(phrase[name:])}"
    if head.word in _EVENTS:
        stop = _details_end(tokens, end)
        if stop > end or len(phrase) > 1:
            return stop, f"I have {with_article(phrase)} {written(tokens[end:stop])}"
    if any(token.tag in (Tag.NAME, Tag.NUMBER) for token in phrase) or (head.word in words.PEOPLE and len(phrase) > 1):
        return end, f"I have {with_article(phrase)}"
    return None


def _details_end(tokens: Tokens, end: int) -> int:
    """The end of the places and times that follow an event."""
    while end < len(tokens):
        start = end + (tokens[end].word in ("to", "in", "on", "at", "with"))
        stop = start + 1 if word_at(tokens, start) in words.DAYS else phrase_end(tokens, start)
        if not any(token.tag in (Tag.NAME, Tag.NUMBER) or token.word in words.TIMES for token in tokens[start:stop]):
            break
        end = stop
    return end
