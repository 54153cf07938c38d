"""What "the second option" or 那个价格 points at in the recent turns. Nothing here is stored."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from memories.language.concepts import read_concepts
from memories.language.constraints import numbers_in, read_constraints
from memories.language.folding import fold
from memories.language.layout import cut_lines
from memories.language.sentences import sentences
from memories.recall.query import abridge
from memories.statements import Turn

LONGEST_TURN = 8000
LONGEST_ITEM = 400
MOST_SENTENCES = 3

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_CARDINALS = "one two three four five six seven eight nine ten".split()  # noqa: SIM905
_CHINESE = "一二三四五六七八九十"
_PLACES = {word: place for words in (_ORDINALS, _CARDINALS, _CHINESE, "abcdefgh") for place, word in enumerate(words)}
_PLACES |= {"former": 0, "前者": 0, "头": 0, "latter": -1, "后者": -1, "last": -1, "final": -1, "最后": -1}

_OPTION = "option|choice|plan|item|suggestion|idea|step|point|alternative|proposal|recommendation|approach|package"
_ZH_OPTION = "方案|选项|建议|套餐|办法|方法|选择|路线|步骤"
_CLASSIFIER = "[个条项种款家本部套间班趟步点位份道门台所]"
_REFERENCE = re.compile(
    rf"""\b(?:the|that|your)\ (?P<back>(?:second|next)[ -](?:to[ -])?last|penultimate)\b(?:\ (?P<noun1>[a-z]+))?
    |\b(?:the|that|your|^)\ ?(?P<ordinal>{"|".join(_ORDINALS)}|last|final|former|latter|middle|\d\d?(?:st|nd|rd|th))\b
        (?:\ (?!is\b|was\b|cost|you\b|and\b|again\b)(?P<noun2>[a-z]+))?
    |(?:\b(?:{_OPTION}|(?:(?<=about\ )|(?<=is\ )|(?<=was\ )|^)number)\ |(?<!\w\ )\#|(?:{_ZH_OPTION})\ ?)
        (?P<label>\d\d?(?![\d.])|(?:{"|".join(_CARDINALS)}|[b-h]|a(?!\ [a-z]{{4}}))(?![a-z'])
        |[{_CHINESE}](?![个共年次天月般直]))
    |(?P<from_end>倒数)?第(?P<number>\d\d?|[{_CHINESE}]){_CLASSIFIER}(?P<noun3>{_ZH_OPTION})?
    |(?P<end>最后|中间|头)(?:那|的|一){{1,2}}{_CLASSIFIER}|(?P<pair>前者|后者)
        |(?<![a-z])(?P<letter>[a-h])\ ?(?:{_ZH_OPTION})
    |(?P<cheap>\bcheap(?:est|er)\b|least\ expensive|[最更]便宜|便宜点?的那)
        |(?P<dear>\b(?:most|more)\ expensive|\bpriciest
        |[最更]贵|贵点?的那)""",
    re.VERBOSE,
)
_OWN = re.compile(r"我们?的?家?$")
_ANY_ITEM = re.compile(rf"ones?|thing|place|{_OPTION}")
_POINTER = re.compile(
    r"""\b(?:that|this|those)\ (?:(?P<money>price|cost|amount|fee|quote|total)|(?P<date>date|day|deadline)
        |(?P<time>time)
        |(?P<number>number|figure|percentage|code)|(?P<place>place|city|address)|(?P<name>name|person|guy))s?\b
    |(?:那个?|这个|刚才(?:说|提到)?的?(?:那个)?)(?:(?P<money_>价格|价钱|价位|报价|金额|费用|价)|(?P<date_>日期|日子)
        |(?P<time_>时间)
        |(?P<number_>数字|号码|比例|数)|(?P<place_>地方|地址|城市)|(?P<name_>名字|人))""",
    re.VERBOSE,
)
_NUMBERED = re.compile(r"\W{0,6}(?:\d{1,2}[.)、]|[a-h]\)|[一二三四五六七八九十]、)|[①-⑳]")
_LABELS = [
    re.compile(pattern)
    for pattern in (
        rf"(?:\b(?:{_OPTION}) |(?:{_ZH_OPTION}) ?)(?:\d|[a-h](?![a-z])|[{_CHINESE}])",
        rf"第[{_CHINESE}](?:{_CLASSIFIER}|[，,、是])|[{_CHINESE}]是",
        r"(?:(?<=[ ，；。:;])|^)(?:\(?(?:\d|[a-h])\)|\d[.、](?! ?\d|$)|[①-⑳])",
        rf"\b(?:the )?(?:{'|'.join(_ORDINALS[:5])})(?:ly)?(?:,| (?:one |option )?is\b)",
    )
]
_ENUMERATION = re.compile(
    r"(?::|\b(?:could (?:try|do|take|use)|options are|between|either|recommend|suggest)\b"
    r"|可以(?:考虑|选择?|去|试试)|分别是|推荐|有)(?!\d\d)"
)
_TABLE_RULE = re.compile(r"[\s|:-]+")


class Anchor(NamedTuple):
    """`texts` are empty if it points past the end of its list. `span` is where the query has the reference."""

    texts: list[str]
    span: tuple[int, int]


def may_point_back(query: str) -> bool:
    folded = fold(abridge(query))
    return bool(_REFERENCE.search(folded) or _POINTER.search(folded))


def resolve_anchor(query: str, turns: Sequence[Turn]) -> Anchor | None:
    """`turns` are oldest first. The latest list or value is the one that is meant."""
    folded = fold(abridge(query))
    turns = [turn for turn in turns if turn.text.strip() != query.strip()]
    for reference in _REFERENCE.finditer(folded):
        if not _OWN.search(folded, 0, reference.start()) and (anchor := _in_lists(reference, turns)):
            return anchor
    if pointer := _POINTER.search(folded):
        for turn in reversed(turns):
            if texts := _with_value(turn, str(pointer.lastgroup).rstrip("_")):
                return Anchor(texts[-MOST_SENTENCES:], pointer.span())
    return None


def list_items(text: str) -> list[str]:
    """The items of the text's list, table or enumeration, each with the details that stand under it."""
    text = text[:LONGEST_TURN]
    labelled: list[Callable[[str], list[str]]] = [partial(_labelled_items, label=label) for label in _LABELS]
    for read in (_table_rows, _listed_items, *labelled, _enumerated_items):
        if len(items := read(text)) > 1:
            return [" ".join(item.replace("**", "").split()).strip(" ,;，；")[:LONGEST_ITEM] for item in items]
    return []


def _in_lists(reference: re.Match[str], turns: Sequence[Turn]) -> Anchor | None:
    noun = reference["noun1"] or reference["noun2"] or _chinese_noun(reference)
    lists = [(position, items) for position, turn in enumerate(turns) if (items := list_items(turn.text))]
    for position, items in reversed(lists):
        # "The last train" and 第二个孩子 are items only of a list that is about trains or children.
        topic = " ".join(turn.text[:LONGEST_ITEM] for turn in turns[max(position - 1, 0) : position + 1])
        if not noun or _ANY_ITEM.fullmatch(noun) or _speaks_of(topic, noun):
            place = _place(reference, items, turns[position])
            chosen = [items[place]] if place is not None and -len(items) <= place < len(items) else []
            return Anchor(chosen, reference.span())
    return None


def _chinese_noun(reference: re.Match[str]) -> str:
    if not (reference["number"] or reference["end"]) or reference["noun3"]:
        return ""
    following = read_concepts(reference.string[reference.end() :])[:1]
    named = [
        word for word in following if word.start == 0 and word.role in ("person", "noun") and "single" not in word.tags
    ]
    return named[0].text if named and not re.match(f"{_ZH_OPTION}|多|几|什么|怎|咋|如何|哪|一", named[0].text) else ""


def _speaks_of(text: str, noun: str) -> bool:
    wanted = read_concepts(noun)
    return (
        not wanted
        or noun in fold(text)
        or any(word.covers(wanted[0]) for word in read_concepts(text))
        or wanted[0].role == "idle"
    )


def _place(reference: re.Match[str], items: Sequence[str], turn: Turn) -> int | None:
    if reference["cheap"] or reference["dear"]:
        prices = [_price(item, turn) for item in items]
        known = [price for price in prices if price is not None]
        return prices.index((min if reference["cheap"] else max)(known)) if len(known) == len(items) else None
    if reference["back"]:
        return -2
    word = next(filter(None, reference.group("ordinal", "label", "number", "end", "pair", "letter")))
    if word in ("middle", "中间"):
        return len(items) // 2 if len(items) % 2 else None
    place = int(word.rstrip("stndrh")) - 1 if word[0].isdigit() else _PLACES[word]
    if place < 0 and word[0].isdigit():
        return None
    return -place - 1 if reference["from_end"] else place


def _price(item: str, turn: Turn) -> float | None:
    amounts = [value for value in read_constraints(item, turn.at) if value["kind"] == "money"]
    return amounts[0]["min"] or amounts[0]["max"] if amounts else None


def _listed_items(text: str) -> list[str]:
    """Where some lines are numbered and others are not, the others are details of the numbered ones."""
    lines = [(line, fold(text[text.rfind("\n", 0, line.start) + 1 : line.end])) for line in cut_lines(text)]
    indents = [len(whole) - len(whole.lstrip()) for _, whole in lines]
    starts = [bool(_NUMBERED.match(whole.lstrip())) for _, whole in lines]
    if sum(starts) < 2:
        starts = [bool(_LABELS[0].match(fold(text[line.start : line.end]).lstrip("*"))) for line, _ in lines]
    if sum(starts) < 2:
        starts = [line.listed for line, _ in lines]
    outermost = min((indent for indent, start in zip(indents, starts, strict=True) if start), default=0)
    items: list[str] = []
    for position, (line, _) in enumerate(lines):
        words = text[line.start : line.end]
        if starts[position] and indents[position] == outermost:
            items.append(words)
        elif items and (line.listed or indents[position] > outermost or any(starts[position:])):
            items[-1] += f"; {words}"
    return items


def _labelled_items(text: str, label: re.Pattern[str]) -> list[str]:
    """Items that open with their name ("Option A: …"), or that run on in a line. Only a label's first use counts."""
    starts = sorted({found[0]: found.start() for found in reversed(list(label.finditer(fold(text))))}.values())
    items = [text[start:end] for start, end in pairwise([*starts, len(text)])]
    if items:  # what follows the list is no part of its last item
        items[-1] = " ".join(part for part in sentences(items[-1].split("\n\n")[0]) if part[-1] not in "?？")
    return items


def _table_rows(text: str) -> list[str]:
    rows = [line for line in text.splitlines() if line.count("|") > 1 and not _TABLE_RULE.fullmatch(line)]
    heads, *cells = [[cell.strip() for cell in row.strip().strip("|").split("|")] for row in rows] or [[]]
    return [", ".join(f"{head} {cell}" for head, cell in zip(heads, row, strict=False)) for row in cells]


def _enumerated_items(text: str) -> list[str]:
    """As in "three come to mind: A, B and C"."""
    for sentence in sentences(text):
        colon = re.search(r"[:：](?!\d\d|//)", sentence)
        if opening := colon or _ENUMERATION.search(fold(sentence)):
            rest = sentence[opening.end() :].rstrip(".。!！?？")
            for separator in (
                r"[;；]\s*(?:and |or )?",
                r"、(?:和|或者?|以及)?|(?<=[^、]{2})(?:和|或者|以及|还是)",
                r", (?:and |or )?| or | and (?=the |an? |[A-Z])|，(?:或者|还有)?",
            ):
                if len(items := re.split(separator, rest)) > 1 and (colon or "、" in rest or " or " in rest):
                    return [item for item in items if item.strip()]
    return []


def _with_value(turn: Turn, kind: str) -> list[str]:
    return [
        sentence[:LONGEST_ITEM]
        for sentence in sentences(turn.text[:LONGEST_TURN])
        if sentence[-1] not in "?？" and kind in set(_kinds_in(sentence, turn))
    ]


def _kinds_in(sentence: str, turn: Turn) -> Iterator[str]:
    for value in read_constraints(sentence, turn.at):
        yield value["kind"]
        if value["kind"] == "date":
            yield "time"
    if numbers_in(sentence):
        yield "number"
    if any(word.role == "name" for word in read_concepts(sentence)):
        yield from ("name", "place")
