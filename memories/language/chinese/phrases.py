"""A fragment taken apart into its time, subject and predicate."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from memories.language.chinese import lexicon as lx
from memories.language.chinese.cues import cues_of
from memories.language.chinese.fragments import Fragment
from memories.language.chinese.grammar import find_predicate
from memories.language.chinese.script import hide_quotes
from memories.language.reader import Cue

_LEAD = re.compile(
    rf"(?:(?:{lx.TIME}{lx.CLOCK}?(?!的)|其实|因为|由于|虽然|所以|如果|假如|要是|{lx.HEDGE}){lx.PARTICLE}? ?)*"
)
_SPEAKER = re.compile(
    rf"(?:{lx.SPEAKER}|人(?=在)|自己)(?:自己(?!家)|本人|个人|这边|这里|这儿|这人|这个人)?{lx.PARTICLE}? ?"
)
_RELATIVE = re.compile(rf"(?:的|家里?的?|有一?[个位](?=.{{4}}))?(?:那个|那位|一个)?({lx.KIN})(?!圈|房|节|座|椅|车)")
_PRONOUN = re.compile(rf"{lx.THIRD_PERSON}|其(?![实他它中次余])")
_LABEL = re.compile(r"([^:：]{1,14}?)(?<!\d) ?[:：](?!//) ?(?=.)")
_INNER_SPEAKER = re.compile(rf"(.{{1,16}}?)(?<![给跟和与对把被让叫帮替为比是了说])( ?{lx.SPEAKER})")
_LABELLED_VERB = re.compile(rf"{lx.VERB}$")


class Subject(Enum):
    SPEAKER = auto()  # `head` is what they own, if anything: 我们的(项目)
    RELATIVE = auto()  # `head` is the relative; anything of theirs is in the predicate
    PRONOUN = auto()
    THING = auto()
    OMITTED = auto()


@dataclass(frozen=True, slots=True)
class Phrase:
    """`topic` is what was said ahead of the speaker (香菜 in 香菜我不吃), and `lead` the time or conjunction."""

    fragment: Fragment
    cues: frozenset[Cue]
    kind: Subject
    lead: str
    head: str
    predicate: str
    topic: str = ""


def parse_phrase(fragment: Fragment) -> Phrase:
    cues = frozenset(cues_of(fragment.text, fragment.closing))
    text = fragment.text
    if (label := _LABEL.match(hide_quotes(text))) and not cues & {Cue.COMMAND, Cue.QUESTION, Cue.STANDING}:
        name, value = text[: label.end(1)], text[label.end() :]
        if _LABELLED_VERB.search(name) and name[-2:] not in ("工作", "偏好", "习惯"):
            text = name + value
        elif find_predicate(name + "是") == len(name) or len(name) <= 4:
            text = name + ("" if re.match(f"{lx.COPULA}|{lx.ADVERB}", value) else "是") + value
    start = match.end() if (match := _LEAD.match(text)) else 0
    lead, rest = re.sub(rf"{lx.PARTICLE}| $", "", text[:start]), text[start:]
    return Phrase(fragment, cues, *_find_subject(lead, rest))


def _find_subject(lead: str, text: str) -> tuple[Subject, str, str, str, str]:
    speaker = _SPEAKER.match(text)
    rest = text[speaker.end() :] if speaker else text
    if relative := _RELATIVE.match(rest):
        return Subject.RELATIVE, lead, relative[1], re.sub("^[他她]们?", "", rest[relative.end() :]), ""
    if speaker:
        cut = _predicate_or_end(rest.removeprefix("的")) + rest.startswith("的")
        return Subject.SPEAKER, lead, rest[:cut], rest[cut:], ""
    if pronoun := _PRONOUN.match(text):
        return Subject.PRONOUN, lead, pronoun[0], text[pronoun.end() :], ""
    if (inner := _INNER_SPEAKER.match(hide_quotes(text))) and _is_topic(topic := text[: inner.end(1)]):
        kind, _, head, predicate, _ = _find_subject("", text[inner.start(2) :].lstrip())
        if predicate:
            return kind, lead, head, predicate, topic
    cut = _predicate_or_end(text)
    return Subject.THING if cut else Subject.OMITTED, lead, text[:cut], text[cut:], ""


def _predicate_or_end(text: str) -> int:
    cut = find_predicate(text)
    return len(text) if cut is None else cut


def _is_topic(text: str) -> bool:
    return len(text) > 1 and find_predicate(text + "是") == len(text) or text in ("出差", "上班", "睡觉", "吃饭")
