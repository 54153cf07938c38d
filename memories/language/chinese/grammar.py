"""Where a clause's subject ends and its predicate begins."""

import re
from typing import NamedTuple

import rjieba

from memories.language.chinese import lexicon as lx
from memories.language.chinese.script import hide_quotes

_OPENER = re.compile(f"{lx.VERB}|{lx.MODAL}|{lx.PREPOSITION}|{lx.ADVERB}")
_OPENER_IN_NAME = re.compile("[归叫在是住爱有对用]")
_TIME = re.compile(lx.TIME)
_VERB = re.compile(lx.VERB)
_HUMAN_VERB = re.compile(lx.HUMAN_VERB)
_LINK = re.compile(f"{lx.COPULA}|已经?|改[成到为]|换成|大[约概]")
_NOUN_AHEAD = re.compile(rf".{{0,2}}?(?:{lx.PERSONAL_ATTRIBUTE}|{lx.THING_ATTRIBUTE}|{lx.BELONGING})")
_PREAMBLE = re.compile(rf"(?:{lx.TIME}|{lx.CLOCK}|{lx.ADVERB}|{lx.MODAL}|一点儿?[都也]| )*")
_NOT_NEGATION = re.compile(
    r"(.)[不没]\1|不(?:错|少|仅|但|过|管|论|然|久|断|同|得不|得了|好意思|客气|止|光|禁|愧|锈钢|动产|粘锅)|[差要]不多|要不|对不起|了不起"
    r"|说不定|搞不好|[怪恨巴]不得|忍不住|[得的]不[行得]|没(?:准|错|想到|关系|问题|事)|[特分区识类级性告个差辨鉴判派送道离]别"
    r"|别[的人墅名处克]|未来|无(?:论|线|锡|聊|比|数|人机|花果|所谓)|非[常洲遗]|[南除莫]非|无.不."
)
_NEGATION = re.compile("[不没别未无勿甭非]|拒绝|禁止")


class Word(NamedTuple):
    text: str
    tag: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_noun(self) -> bool:
        return self.tag[0] in "nsj" or self.tag == "eng"

    @property
    def is_name(self) -> bool:
        return self.tag[:2] in ("nr", "ns", "nt", "nz")


def words_of(text: str) -> list[Word]:
    words, position = [], 0
    for word, tag in rjieba.tag(hide_quotes(text)):
        if not word.isspace():
            words.append(Word(text[position : position + len(word)], tag, position))
        position += len(word)
    return words


def find_predicate(text: str) -> int | None:
    """Where the predicate starts, adverbs included: 0 if the subject is left out, None in a bare noun phrase.

    The tagger calls many nouns verbs (结算, 装修), so function words are trusted first and its tags second.
    """
    words = words_of(text)
    first = _skip_relative_clause(words)
    guess = None
    for index in range(first, len(words)):
        word = words[index]
        following = words[index + 1].text if index + 1 < len(words) else ""
        if following == "的" and word.end + 1 < len(text) and text[word.end + 1] != "是":
            continue
        if index and words[index - 1].text == "的" and following:
            continue
        if _opens_predicate(text, word) or (index and _is_amount(word, words[index - 1])):
            return word.start
        if word.tag == "v" and (len(word.text) == 1 or following in ("了", "过", "着", "的")):
            return word.start
        if guess is None and word.tag in ("v", "a", "z", "i", "l", "d", "m") and not _NOUN_AHEAD.match(text, word.end):
            guess = word.start
    return guess


def _skip_relative_clause(words: list[Word]) -> int:
    """In 住的小区叫…, the first verb only describes the subject."""
    for index, word in enumerate(words[:-2]):
        if word.text in ("是", "叫", "有", "了", "觉得", "喜欢", "想") and words[index + 1].text != "的":
            break
        if word.text == "的" and words[index + 1].text != "是":
            return index + 1 if any(_LINK.fullmatch(later.text) for later in words[index + 2 :]) else 0
    return 0


def _opens_predicate(text: str, word: Word) -> bool:
    if time := _TIME.match(text, word.start):
        return not text.startswith("的", time.end()) and time.end() >= word.end
    opener = _OPENER.match(text, word.start)
    if not opener:
        return False
    if opener.end() >= word.end:
        # 工作手机 and 出差预算 are nouns.
        noun = len(word.text) > 1 and word.tag in ("n", "vn", "v") and _NOUN_AHEAD.match(text, word.end)
        return not (noun and word.text in ("工作", "出差", "健身", "结婚", "毕业", "报名", "上班", "入职"))
    if word.tag.startswith("nr"):
        return bool(_OPENER_IN_NAME.match(word.text))
    return not word.is_noun and word.tag not in ("vn", "b", "f", "r") and not _NOUN_AHEAD.match(text, word.end)


def _is_amount(word: Word, before: Word) -> bool:
    return (word.text[0].isdigit() or word.tag == "m") and before.tag not in ("eng", "m", "x", "r")


def strip_preamble(predicate: str) -> str:
    """The predicate from its verb on, without times, adverbs and modals."""
    preamble = _PREAMBLE.match(predicate)
    return predicate[preamble.end() if preamble else 0 :]


def main_verb(predicate: str) -> str:
    words = words_of(predicate)
    verbs = [
        known[0] if known and (known.end() >= word.end or word.tag[0] != "n") and word.tag != "v" else word.text
        for word in words
        if word.start >= len(predicate) - len(strip_preamble(predicate)) or _VERB.fullmatch(word.text)
        if ((known := _VERB.match(predicate, word.start)) and known.end() >= word.end) or word.tag == "v"
    ]
    if len(verbs) > 1 and verbs[0] in ("在", "要", "想"):
        return verbs[1]
    return verbs[0] if verbs else next((word.text for word in words if word.tag == "a"), "是")


def needs_person(predicate: str) -> bool:
    """Whether only a person can do this."""
    return bool(_HUMAN_VERB.match(main_verb(predicate)))


def is_negated(text: str) -> bool:
    return bool(_NEGATION.search(_NOT_NEGATION.sub("", text)))
