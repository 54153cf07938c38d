"""Just enough grammar to find a sentence's subject, polarity and tense."""

import re

from memories.engines.local.judging.lexicon import Word, is_chinese
from memories.engines.local.judging.values import Value

USER = "user"
COPULAS = frozenset({"is", "are", "was", "were", "am", "是", "为", "叫"})
# Cues that say something of their own: "sold the car" is not "the car".
WEIGHTY_CUES = frozenset(
    {"change", "takeover", "ended", "unstarted", "underway", "done", "failed", "broken", "mended", "running"}
)
_PIVOT_CUES = WEIGHTY_CUES - {"running"} | {"negation", "correction", "dislike", "plan", "hedge", "opinion"}
_AUXILIARIES = COPULAS | {"has", "have", "had", "will", "should", "can", "does", "do", "did", "get", "go", "now", ":"}
_SELF = frozenset({"user", "i", "my", "we", "our", "me", "用户", "我", "我们", "本人"})
_NICKNAME = re.compile("[小老阿][\u3400-\u9fff]")
_PAST_VERB = re.compile(
    r"(?<!has )(?<!have )(?<!is )(?<!been )\b(?:[a-z]{2,}[a-df-z]ed|went|was|were|had|did|took|made|saw|ran|ate|met|spent|paid"
    r"|bought|won|gave|got|flew|drove|swam|wrote|came|found|slept|wore|told|sent|caught|built|drew|sang|rode|threw|held)\b"
)
_PAST_PARTICLE = re.compile("[了过](?![，。,敏]|$)")


def is_matter(word: Word) -> bool:
    if "cue" in word.tags:
        return any(":" in tag or tag in ("single", "person") for tag in word.tags)
    return word.tags.isdisjoint(("empty", "stop"))


def is_name(word: Word, text: str) -> bool:
    written = text[word.start : word.end]
    if not written.isascii():
        is_proper = word.part.startswith(("nr", "ns", "nt", "nz")) or _NICKNAME.fullmatch(written) is not None
        return is_proper and len(written) > 1 and word.tags <= {"known"}
    return not written.islower() and word.start > 0 and "person" not in word.tags


def is_negated(words: list[Word], aside: list[range]) -> bool:
    """Whether the first clause denies or ends something. A later one tends to give a reason or a contrast."""
    negators = []
    for position, word in enumerate(words):
        opens_clause = "stop" in word.tags or word.key in ("because", "but", "which", "so", "when", "if", "since")
        if opens_clause and sum(map(is_matter, words[:position])) > 1:
            break
        introduces_former = any(0 <= span.start - word.end <= 1 for span in aside)
        if not introduces_former and not word.tags.isdisjoint(("negation", "dislike", "ended")):
            negators.append(word)
    # "Has not quit" is no denial, while "does not smoke anymore" is one.
    cancels = len(negators) == 2 and "negation" in negators[0].tags and negators[1].start - negators[0].end <= 1
    return bool(negators) and not cancels


def is_past(words: list[Word], folded: str, pivot: int) -> bool:
    if is_chinese(folded):
        return _PAST_PARTICLE.search(folded) is not None
    verbs = [word for word in words if word.start >= pivot][:2]
    return bool(verbs) and _PAST_VERB.search(folded, verbs[0].start, verbs[-1].end) is not None


def find_pivot(words: list[Word], values: list[Value], folded: str) -> int:
    """Where the subject ends and what is said of it begins."""
    pivot = _chinese_pivot(words, values) if is_chinese(folded) else _english_pivot(words, folded)
    return pivot or (values[0].start if values else 0)


def find_speaker(words: list[Word], text: str, pivot: int) -> str:
    if any(word.key in _SELF for word in words):
        return USER
    if not words or words[0].tags or words[0].start:
        return ""
    first = words[0]
    if is_chinese(first.key):
        return first.key if first.part.startswith("nr") or _NICKNAME.fullmatch(first.key) else ""
    nouns = [word for word in words[1:] if word.start < pivot and is_matter(word) and not is_name(word, text)]
    stands_alone = text.startswith(("'s", "’s"), first.end) or not nouns
    return first.key if text[0].isupper() and stands_alone else ""


def find_owner(words: list[Word], pivot: int) -> str:
    for position, word in enumerate(words):
        if word.start >= pivot or word.key in ("and", "和", "跟", "与"):
            break
        if "person" in word.tags and not (
            position and words[position - 1].key in ("with", "接", "带", "陪", "只", "条")
        ):
            return word.key
    return ""


def _english_pivot(words: list[Word], folded: str) -> int:
    for position, word in enumerate(words):
        is_possessive = folded.startswith("'s", word.end)
        if word.key in ("user", "i", "we") and not is_possessive:
            return word.end
        if not position or words[position - 1].key in ("s", "the", "my", "our", "a", "for", "of"):
            continue
        following = words[position + 1].key if position + 1 < len(words) else ""
        written = folded[word.start : word.end].partition(" ")[0]
        is_inflected = (written.endswith("s") and not written.endswith(("ss", "us"))) or _PAST_VERB.fullmatch(written)
        is_verb = is_inflected and "empty" not in word.tags and following not in _AUXILIARIES and not is_possessive
        if word.key in _AUXILIARIES or word.tags & _PIVOT_CUES or is_verb:
            return word.start
    return 0


def _chinese_pivot(words: list[Word], values: list[Value]) -> int:
    for word in words:
        if word.key in COPULAS or word.key == ":":
            return word.start
        if "stop" in word.tags or "opinion" in word.tags:
            break
    for position, word in enumerate(words):
        # The segmenter calls 装修 and 结算 verbs even where they open a noun phrase.
        opens_phrase = not position or words[position - 1].key == "的"
        is_verb = word.part[:1] in ("v", "d", "p") and word.part != "vn" and "single" not in word.tags
        if not opens_phrase and (is_verb or word.tags & _PIVOT_CUES):
            return min(word.start, values[0].start) if values and values[0].start > 2 else word.start
    return 0
