"""Decides which neighbouring phrases make up one fact."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from memories.language.chinese import lexicon as lx
from memories.language.chinese.cues import MOODS, ONLY_A_HEDGE
from memories.language.chinese.fragments import LONGEST_FRAGMENT, Fragment
from memories.language.chinese.grammar import needs_person, strip_preamble, words_of
from memories.language.chinese.phrases import Phrase, Subject, parse_phrase
from memories.language.reader import Cue

_SUBORDINATE = re.compile(
    rf"^(?:{lx.SPEAKER})?(?:因为|由于|虽然|尽管|为了|除了|自从|只要|除非|不管|无论|不仅|不但|既然|比起|相比|作为|关于|至于|对于)"
    r"|(?:的时候|[^小平临准及按暂同]时|之后|以后|之前|以来|方面|来说|而言|期间|是|包括|觉得|发现|[^小再]说)$"
)
_DEPENDENT = re.compile(
    r"所以|因此|因为|导致|以便|免得|以免|为了|毕竟|不然|否则|害得|结果|取名|起名|名叫|名字[叫是]|叫(?!我)|尤其|特别是|比如|例如|包括"
    r"|也就是|而不是|而是|不是|其中|分别|或者?|以及|还有(?!个)|和|除非|除了|就(?!是)|才|却|用来|用于|主要是"
)
_TAKES_LIST = re.compile(
    "(?:内容|目标|目的|职责|流程|步骤|要求|特点|主题|议程|原因|理由|宗旨|任务)(?:主要)?(?:是|有|为)|包括|分别是"
)
_OWN_FACT = re.compile(
    rf"{lx.NUMBER}(?:周?岁|年生)|^\d\d后|单身|[已未]婚|离异|退休|怀孕|过敏|失眠|近视|吃素|抽烟|喝酒|毕业|^[男女]性?$|^属.$|{lx.HAN}{{2}}人$"
    rf"|(?:喜欢|讨厌|爱|擅长|习惯|怕|会|学|吃|喝|住在?|叫|是|做)(?![了的过得完到])[^了]"
)
_EVALUATES = re.compile(
    rf"(?:{lx.TIME}|也|还|都|就|确实)*(?:{lx.DEGREE}(?!喜欢|爱|讨厌|怕|想|能|擅长)|不错|还行|一般$|好$)|.{{1,2}}得"
)
_SIGH = re.compile(
    rf"(?:{lx.DEGREE}|好|我|真是|快|要)*(?:[累烦气困饿愁笑吓急]|开心|高兴|无语|郁闷|崩溃|头疼|头大|心累|难受|绝|服)(?:死我?|坏|人)?了?"
)
_HEADING = re.compile(r".*(?:如下|[:：])$")


@dataclass(slots=True)
class Group:
    """The phrases of one fact. The first gives its subject."""

    phrases: list[Phrase]
    cues: set[Cue] = field(default_factory=set)

    @property
    def start(self) -> int:
        return self.phrases[0].fragment.start

    @property
    def end(self) -> int:
        return self.phrases[-1].fragment.end


def group_phrases(fragments: Iterable[Fragment]) -> list[Group]:
    groups: list[Group] = []
    doubt_ahead = False
    for fragment in fragments:
        if ONLY_A_HEDGE.fullmatch(fragment.text):
            if groups:
                groups[-1].cues.add(Cue.HEDGED)
            doubt_ahead = not groups
        elif not (_SIGH.fullmatch(fragment.text) or _HEADING.match(fragment.text)):
            _place(parse_phrase(fragment), groups)
            if doubt_ahead:
                groups[-1].cues.add(Cue.HEDGED)
            doubt_ahead = False
    return groups


def _place(phrase: Phrase, groups: list[Group]) -> None:
    fragment = phrase.fragment
    if groups and not fragment.opens_sentence and fragment.end - groups[-1].start <= LONGEST_FRAGMENT:
        group = groups[-1]
        last = group.phrases[-1]
        if len(group.phrases) == 1 and _is_stranded(last, phrase):
            group.phrases[0] = _fuse(last.fragment, fragment)
            group.cues = set(group.phrases[0].cues)
            return
        if _continues(group, phrase):
            group.phrases.append(phrase)
            group.cues |= phrase.cues - ({Cue.COMMAND} if Cue.STANDING in group.cues else set())
            return
        if Cue.HYPOTHETICAL in group.cues:
            phrase = replace(phrase, cues=phrase.cues | {Cue.HYPOTHETICAL})
    groups.append(Group([phrase], set(phrase.cues)))


def _is_stranded(last: Phrase, phrase: Phrase) -> bool:
    """Whether a subject or a time stands alone before a pause, as in 我上司，他是杭州人."""
    if last.predicate or last.cues & MOODS or _OWN_FACT.search(last.fragment.text):
        return False
    if not last.head:
        return True
    if last.kind is Subject.THING and phrase.kind is Subject.SPEAKER:
        return False
    return not phrase.cues & MOODS and phrase.kind in (Subject.OMITTED, Subject.PRONOUN)


@dataclass(frozen=True, slots=True)
class _Fused(Fragment):
    last: int

    @property
    def end(self) -> int:
        return self.last


def _fuse(first: Fragment, second: Fragment) -> Phrase:
    rest = re.sub("^[他她它]们?", "", second.text) if parse_phrase(first).head else second.text
    return parse_phrase(_Fused(first.start, first.text + rest, second.closing, first.opens_sentence, second.end))


def _continues(group: Group, phrase: Phrase) -> bool:
    first, last, text = group.phrases[0], group.phrases[-1], phrase.fragment.text
    mood, own_mood = group.cues & MOODS, phrase.cues & MOODS
    if Cue.HYPOTHETICAL in last.cues:
        return True
    if mood or own_mood:
        return _continues_request(mood, own_mood, phrase)
    if Cue.HYPOTHETICAL in phrase.cues:
        return False
    if _SUBORDINATE.search(last.fragment.text) or _DEPENDENT.match(text):
        return not re.search("所以我?想", text)
    if phrase.kind in (Subject.SPEAKER, Subject.RELATIVE):
        return False
    if _TAKES_LIST.search(first.fragment.text):
        return True
    return _elaborates(first, phrase)


def _continues_request(mood: set[Cue], own_mood: frozenset[Cue], phrase: Phrase) -> bool:
    """Details follow a request (预算500以内, 别寄纸质的); a statement about the speaker does not belong to it."""
    if Cue.STANDING not in mood or Cue.QUESTION in own_mood or Cue.STANDING in own_mood:
        return False
    if own_mood:
        return phrase.fragment.text.startswith(("别", "不要"))
    return phrase.kind in (Subject.OMITTED, Subject.THING)


def _elaborates(first: Phrase, phrase: Phrase) -> bool:
    """Whether the phrase only adds a measure, a list item or a comment to what came before."""
    text = phrase.fragment.text
    if phrase.kind is Subject.PRONOUN:
        return bool(_EVALUATES.match(phrase.predicate))
    if _OWN_FACT.search(text) and (first.kind is not Subject.THING or needs_person(phrase.predicate)):
        return False
    if phrase.kind is Subject.THING:
        if re.search(f"{lx.PERSONAL_ATTRIBUTE}|{lx.BELONGING}", phrase.head):
            return False
        described = first.kind is Subject.THING and words_of(strip_preamble(phrase.predicate) or "好")[0].tag[0] in "az"
        return not phrase.predicate or described or bool(_EVALUATES.match(phrase.predicate))
    if _EVALUATES.match(phrase.predicate):
        return True
    nouns = [word.text for word in words_of(phrase.predicate) if word.is_noun]
    if first.kind is Subject.THING and not needs_person(phrase.predicate):
        return not any(word.is_name for word in words_of(phrase.predicate)) or not re.search("[我在]", text)
    return all(noun in first.fragment.text for noun in nouns)
