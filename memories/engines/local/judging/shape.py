"""The structure of one claim: whose it is, what it is about, its values and its cues."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from operator import itemgetter
from threading import Lock

from cachetools import TTLCache, cached

from memories.engines.local.judging.attributes import read_attributes
from memories.engines.local.judging.grammar import (
    COPULAS,
    WEIGHTY_CUES,
    find_owner,
    find_pivot,
    find_speaker,
    is_matter,
    is_name,
    is_negated,
    is_past,
)
from memories.engines.local.judging.lexicon import Word, is_chinese, read_words
from memories.engines.local.judging.values import Value, read_rhythm, read_values
from memories.language.folding import fold

LONGEST_TEXT = 400

_NO_MORE = re.compile("(?<![对忍受])不(?![错过少到用了得])[^，。,]{1,10}了(?:$|[，。,])")
# The value that a sentence names only to put it aside: "from 9 to 10", "Thursday, not Tuesday", 从8万涨到10万.
_FORMER = re.compile(
    r"\b(?:chang|mov|switch|went|gone|rais|lower|upgrad|downgrad|migrat|increas|dropp|push|bump|grew|cut|reduc|resched|reloc)"
    r"[^,;]{0,40}? from ([^,;]{1,30}?) to\b"
    r"|\b(?:instead of|rather than|up from|down from|(?<=, )not|(?<=\d )not) ([^,;]{1,30})"
    r"|\b(?:replaced|swapped|traded(?: in)?|left|ditched|dropped|quit) ([^,;]{1,30}?) (?:with|for)\b"
    r"|\b(?:prefers?|rather) (?!to )[^,;]{1,40}? (?:to|over|than) ([^,;]{1,30})|(?:比起|相比)([^，。更]{1,12})"
    r"|[从由]([^，。]{1,16}?)(?:[改换搬调涨降升提减增变转迁挪推延缩跳切瘦][^，。]?[到成为至去])"
    r"|不是([^，。]{1,16}?)[，,]?而?是|[，,]而?不是([^，。]{1,16})"
)


@dataclass(frozen=True, slots=True)
class Shape:
    chinese: bool
    speaker: str  # USER, the name that the sentence opens with, or nothing
    owner: str  # the speaker's relative, acquaintance or pet that it is about
    words: tuple[str, ...]  # its subject matter in order, without values and cues
    compounds: frozenset[tuple[str, str]]  # those of its words that stand side by side
    topic: frozenset[str]  # the words before the verb
    names: frozenset[str]
    marks: frozenset[str]  # the words of its weighty cues
    tags: Mapping[str, frozenset[str]]  # the words of each class and cue
    values: Mapping[str, frozenset[str]]  # by kind
    units: frozenset[str]  # the words beside its numbers and amounts
    former: frozenset[str]  # the words and values that it puts aside
    attributes: Mapping[str, frozenset[str]]
    rhythm: str
    copular: bool
    negated: bool
    past: bool  # its verb is in the simple past, or it has 了 or 过 after one
    dated: bool  # it names a time that was over when it was said
    written: Mapping[str, str]  # each word and value as the text has it

    def has(self, *tags: str) -> bool:
        return any(tag in self.tags for tag in tags)

    def tagged(self, tag: str) -> frozenset[str]:
        return self.tags.get(tag, frozenset())

    def spell(self, keys: Collection[str]) -> str:
        """These words and values as the text has them, in its order."""
        words = list(dict.fromkeys(text for key, text in self.written.items() if key in keys))
        return ("" if self.chinese and not any(word.isascii() for word in words) else " ").join(words)


# Short-lived, so that the words of an erased memory do not linger in a worker.
@cached(TTLCache(maxsize=2000, ttl=300), key=lambda text, at: (text, at.date()), lock=Lock())
def read_shape(text: str, at: datetime) -> Shape:
    text = text[:LONGEST_TEXT]
    folded = fold(text)[: len(text)]
    found, blanked = read_values(folded, at)
    every_value = [value for value in found if value.kind not in ("place", "past")]
    every_word = read_words(blanked)
    aside = [range(*match.span(match.lastindex or 0)) for match in _FORMER.finditer(folded)]
    items: list[Word | Value] = [*filter(is_matter, every_word), *every_value]
    values = [value for value in every_value if not _within(value, aside)]
    words = [word for word in every_word if not _within(word, aside)]
    pivot = find_pivot(words, values, folded)
    speaker = find_speaker(words, text, pivot)
    matter = [word for word in words if is_matter(word) and word.key != speaker]
    topic = [word for word in matter if word.start < pivot]
    tags = [(tag, word.key) for word in words for tag in word.tags]
    if _NO_MORE.search(folded):
        tags.append(("ended", "不"))
    return Shape(
        chinese=is_chinese(text),
        speaker=speaker,
        owner=find_owner(words, pivot),
        words=tuple(dict.fromkeys(word.key for word in matter)),
        compounds=frozenset(
            (one.key, two.key) for one, two in pairwise(matter) if two.start - one.end <= one.key.isascii()
        ),
        topic=frozenset(word.key for word in topic if "person" not in word.tags),
        names=frozenset(word.key for word in matter if is_name(word, text)),
        marks=frozenset(word.key for word in words if word.tags & WEIGHTY_CUES),
        tags=_grouped(tags),
        values=_grouped((value.kind, value.key) for value in values),
        units=_units(values, words),
        former=frozenset(item.key for item in items if _within(item, aside)),
        attributes=read_attributes(folded, matter, found, topic),
        rhythm=read_rhythm(folded),
        copular=bool(topic) and any(word.start == pivot and word.key in COPULAS for word in words),
        negated=is_negated(words, aside),
        past=is_past(words, folded, pivot),
        dated=any(value.kind == "past" for value in found),
        written={
            item.key: text[item.start : item.end] for item in sorted([*every_word, *every_value], key=itemgetter(0))
        },
    )


def _within(item: Word | Value, spans: list[range]) -> bool:
    return any(item.start in span for span in spans)


def _units(values: list[Value], words: list[Word]) -> frozenset[str]:
    units: set[str] = set()
    for number in (value for value in values if value.kind in ("number", "money")):
        before = [word for word in words if 0 <= number.start - word.end <= 1]
        after = [word for word in words if word.start >= number.end][:3]
        units.update(word.key for word in (*before, *after) if word.tags.isdisjoint(("empty", "stop")))
    return frozenset(units)


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, frozenset[str]]:
    groups = defaultdict(set)
    for name, member in pairs:
        groups[name].add(member)
    return {name: frozenset(members) for name, members in groups.items()}
