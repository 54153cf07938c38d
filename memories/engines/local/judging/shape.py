"""The structure of one claim: whose it is, what it is about, its values and its cues."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from threading import Lock

from cachetools import TTLCache, cached

from memories.engines.local.judging.attributes import find_attributes
from memories.engines.local.judging.lexicon import Word, is_chinese, read_words
from memories.engines.local.judging.values import Value, read_rhythm, read_values
from memories.language.folding import fold

USER = "user"
LONGEST_TEXT = 400

# Cues that say something of their own: "sold the car" is not "the car".
WEIGHTY_CUES = frozenset("change takeover ended unstarted underway done failed broken mended running".split())  # noqa: SIM905
_PIVOT_CUES = WEIGHTY_CUES - {"running"} | {"now", "negation", "correction", "dislike", "habit", "plan", "hedge"}
_COPULAS = frozenset({"is", "are", "was", "were", "am", "是", "为", "叫"})
_AUXILIARIES = _COPULAS | {"has", "have", "had", "will", "should", "can", "does", "do", "did", "get", "go", "在", "有"}
_SELF = frozenset({"user", "i", "my", "we", "our", "me", "用户", "我", "我们", "本人"})
_NAME_PARTS = ("nr", "ns", "nt", "nz")
_NICKNAME = re.compile("[小老阿][\u3400-\u9fff]")
# The value that a sentence names only to put it aside: "from 9 to 10", "Thursday, not Tuesday", 从8万涨到10万.
_FORMER = re.compile(
    r"\b(?:chang|mov|switch|went|gone|rais|lower|upgrad|downgrad|migrat|increas|dropp|push|bump|grew|cut|reduc|resched|reloc)"
    r"[^,;]{0,40}? from ([^,;]{1,30}?) to\b"
    r"|\b(?:instead of|rather than|up from|down from|(?<=, )not|(?<=\d )not) ([^,;]{1,30})"
    r"|\b(?:replaced|swapped|traded(?: in)?|left|ditched|dropped|quit) ([^,;]{1,30}?) (?:with|for)\b"
    r"|[从由]([^，。]{1,16}?)(?:[改换搬调涨降升提减增变转迁挪推延缩跳切瘦][^，。]?[到成为至去])"
    r"|不是([^，。]{1,16}?)[，,]?而?是|[，,]而?不是([^，。]{1,16})"
)


@dataclass(frozen=True, slots=True)
class Shape:
    chinese: bool
    speaker: str  # USER, the name that the sentence opens with, or nothing
    owner: str  # the speaker's relative or acquaintance whom it is about
    people: frozenset[str]  # all of those that it mentions
    words: tuple[str, ...]  # its subject matter in order, without values and cues
    topic: frozenset[str]  # the words before the verb
    names: frozenset[str]
    marks: frozenset[str]  # the words of its weighty cues
    tags: Mapping[str, frozenset[str]]  # the words of each class and cue
    values: Mapping[str, frozenset[str]]  # by kind
    units: frozenset[str]  # the words beside its plain numbers
    former: frozenset[str]  # the words and values that it puts aside
    attributes: Mapping[str, frozenset[str]]
    rhythm: str
    copular: bool
    negated: bool
    written: Mapping[str, str]  # each word and value as the text has it

    def has(self, *tags: str) -> bool:
        return any(tag in self.tags for tag in tags)


# Short-lived, so that the words of an erased memory do not linger in a worker.
@cached(TTLCache(maxsize=2000, ttl=300), key=lambda text, at: (text, at.date()), lock=Lock())
def read_shape(text: str, at: datetime) -> Shape:
    text = text[:LONGEST_TEXT]
    folded = fold(text)[: len(text)]
    every_value, blanked = read_values(folded, at)
    every_word = read_words(blanked)
    aside = [range(*match.span(match.lastindex or 0)) for match in _FORMER.finditer(folded)]
    former = {item.key for item in (*filter(_is_matter, every_word), *every_value) if _within(item, aside)}
    values = [value for value in every_value if not _within(value, aside)]
    words = [word for word in every_word if not _within(word, aside)]
    matter = [word for word in words if _is_matter(word)]
    chinese = is_chinese(text)
    pivot = _chinese_pivot(words, values) if chinese else _english_pivot(words, values, folded)
    speaker = _speaker(words, text, pivot)
    matter = [word for word in matter if word.key != speaker]
    topic = [word for word in matter if word.start < pivot]
    return Shape(
        chinese=chinese,
        speaker=speaker,
        owner=_owner(words, pivot),
        people=frozenset(word.key for word in words if "person" in word.tags),
        words=tuple(dict.fromkeys(word.key for word in matter)),
        topic=frozenset(word.key for word in topic if "person" not in word.tags),
        names=frozenset(word.key for word in matter if _is_name(word, text)),
        marks=frozenset(word.key for word in words if word.tags & WEIGHTY_CUES),
        tags=_grouped((tag, word.key) for word in words for tag in word.tags),
        values=_grouped((value.kind, value.key) for value in values),
        units=_units(values, words),
        former=frozenset(former),
        attributes=_attributes(folded, matter, values, topic),
        rhythm=read_rhythm(folded),
        copular=bool(topic) and any(word.start == pivot and word.key in _COPULAS for word in words),
        negated=_is_negated(words, aside),
        written={item.key: text[item.start : item.end] for item in (*every_word, *every_value)},
    )


def _within(item: Word | Value, spans: list[range]) -> bool:
    return any(item.start in span for span in spans)


def _is_matter(word: Word) -> bool:
    if "cue" in word.tags:
        return any(":" in tag or tag in ("single", "person") for tag in word.tags)
    return word.tags.isdisjoint(("empty", "stop"))


def _is_name(word: Word, text: str) -> bool:
    written = text[word.start : word.end]
    if not written.isascii():
        return word.part.startswith(_NAME_PARTS) and len(written) > 1 and word.tags <= {"known"}
    return not written.islower() and word.start > 0 and "person" not in word.tags


def _is_negated(words: list[Word], aside: list[range]) -> bool:
    """Whether the first clause denies or ends something. A later one tends to give a reason or a contrast."""
    for position, word in enumerate(words):
        if "stop" in word.tags and any(map(_is_matter, words[:position])):
            return False
        introduces_former = any(0 <= span.start - word.end <= 1 for span in aside)
        if not introduces_former and not word.tags.isdisjoint(("negation", "dislike", "ended")):
            return True
    return False


def _english_pivot(words: list[Word], values: list[Value], folded: str) -> int:
    """Where the subject ends and what is said of it begins."""
    for position, word in enumerate(words):
        before = words[position - 1] if position else None
        is_possessive = folded.startswith("'s", word.end)
        if word.key in ("user", "i", "we") and not is_possessive:
            return word.end
        if before is None or before.key in ("s", "the", "my", "our", "a", "for", "of"):
            continue
        following = words[position + 1].key if position + 1 < len(words) else ""
        is_inflected = folded.endswith(("s", "ed"), word.start + 2, word.end) and not folded.endswith("ss", 0, word.end)
        is_verb = is_inflected and "empty" not in word.tags and following not in _AUXILIARIES and not is_possessive
        if word.key in _AUXILIARIES or word.tags & _PIVOT_CUES or is_verb or word.key == ":":
            return word.start
    return values[0].start if values else 0


def _chinese_pivot(words: list[Word], values: list[Value]) -> int:
    if copula := next((word for word in words if word.key in _COPULAS), None):
        return copula.start
    for position, word in enumerate(words):
        before = words[position - 1] if position else None
        # The segmenter calls 装修 and 结算 verbs even where they open a noun phrase.
        opens_phrase = before is None or before.key == "的"
        is_verb = word.part[:1] in ("v", "d", "p") and word.part != "vn" and "single" not in word.tags
        if not opens_phrase and (is_verb or word.tags & _PIVOT_CUES):
            return min(word.start, values[0].start) if values and values[0].start > 2 else word.start
    return values[0].start if values else 0


def _speaker(words: list[Word], text: str, pivot: int) -> str:
    if not words or any(word.key in _SELF for word in words):
        return USER if words else ""
    first = words[0]
    if first.tags or first.start:
        return ""
    if is_chinese(first.key):
        is_name = first.part.startswith("nr") or _NICKNAME.fullmatch(first.key)
    else:
        stands_alone = text.startswith(("'s", "’s"), first.end) or not any(
            0 < word.start < pivot and _is_matter(word) and not _is_name(word, text) for word in words
        )
        is_name = text[0].isupper() and stands_alone
    return first.key if is_name else ""


def _owner(words: list[Word], pivot: int) -> str:
    for position, word in enumerate(words):
        if word.start >= pivot or word.key in ("and", "和", "跟", "与"):
            break
        if "person" in word.tags and not (position and words[position - 1].key in ("with", "接", "带", "陪")):
            return word.key
    return ""


def _units(values: list[Value], words: list[Word]) -> frozenset[str]:
    units: set[str] = set()
    for number in (value for value in values if value.kind == "number"):
        before = [word for word in words if 0 <= number.start - word.end <= 1]
        after = [word for word in words if word.start >= number.end][:3]
        units.update(word.key for word in (*before, *after) if word.tags.isdisjoint(("empty", "stop")))
    return frozenset(units)


def _attributes(folded: str, matter: list[Word], values: list[Value], topic: list[Word]) -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for key, (start, end) in find_attributes(folded).items():
        # "The meeting moved to Room B" gives nobody's residence.
        things = [word for word in topic if word.end <= start and not word.tags and word.part[:2] != "nr"]
        if key == "residence" and things and not any("person" in word.tags for word in topic):
            continue
        items = (*matter, *(value for value in values if key == "address"))
        if held := frozenset(item.key for item in items if start <= item.start < end):
            found[key] = held
    occupations = [word for word in matter if "occupation" in word.tags and word not in topic]
    if (
        occupations
        and "job" not in found
        and re.search(r"(?:\bis|\bam|became|as)(?: now)? an? |[是当做]|^user \w+ an? ", folded)
    ):
        found["job"] = frozenset(word.key for word in matter if 0 <= occupations[0].start - word.start <= 10)
    return found


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, frozenset[str]]:
    groups = defaultdict(set)
    for name, member in pairs:
        groups[name].add(member)
    return {name: frozenset(members) for name, members in groups.items()}
