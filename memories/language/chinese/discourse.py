"""Reads one turn, carrying its subjects from clause to clause and, when needed, from earlier turns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from memories.language.chinese import lexicon as lx
from memories.language.chinese.cues import MOODS
from memories.language.chinese.fragments import cut_fragments
from memories.language.chinese.grammar import needs_person, words_of
from memories.language.chinese.grouping import Group, group_phrases
from memories.language.chinese.person import (
    attach,
    is_first_person,
    is_owned,
    name_relative,
    replace_speaker,
    report_request,
)
from memories.language.chinese.phrases import Phrase, Subject
from memories.language.reader import Cue

_PERSONAL_ATTRIBUTE = re.compile(rf".{{0,2}}{lx.PERSONAL_ATTRIBUTE}.{{0,2}}")
_THING_ATTRIBUTE = re.compile(rf".{{0,2}}{lx.THING_ATTRIBUTE}")
_POINTER = re.compile(rf"[这那](?:{lx.CLASSIFIER}|些)?(?P<noun>{lx.HAN}{{0,4}}?)(?P<rest>的.*)?")
_NOTHING_NAMED = ("", "边", "里", "儿", "事", "事儿", "事情", "东西", "玩意", "玩意儿", "地方", "样")
_UNCLEAR_OBJECT = re.compile(r"[这那](?:个|件事|事儿?|个?东西|玩意儿?)了?$|某个?[人地]|那谁|那啥")
_PRONOUN = re.compile(lx.THIRD_PERSON)
_KIN = re.compile(lx.KIN)
_LOOK_BACK = 8


@dataclass(frozen=True, slots=True)
class Said:
    """A rewritten clause. `head` is its subject as written, and `actor` who a left-out subject would be next."""

    start: int
    end: int
    head: str
    rest: str
    actor: str
    cues: frozenset[Cue]
    thing: str = ""

    @property
    def text(self) -> str:
        return self.head + self.rest


class Reading:
    """One user's turn. `earlier` holds what they said before, oldest first, and is read only when needed."""

    def __init__(self, text: str, *, owner: str, earlier: Sequence[str] = ()) -> None:
        self.owner = owner
        self.said: list[Said] = []
        self._earlier = earlier
        for group in group_phrases(cut_fragments(text)):
            self.said.append(self._rewrite(group))

    @cached_property
    def previous(self) -> "Reading | None":
        return Reading(self._earlier[-1], owner=self.owner, earlier=self._earlier[:-1]) if self._earlier else None

    def _history(self) -> Iterator[Said]:
        yield from reversed(self.said)
        if self.previous:
            yield from self.previous._history()

    def _recent(self) -> Iterator[Said]:
        return islice(self._history(), _LOOK_BACK)

    def _rewrite(self, group: Group) -> Said:
        first, cues = group.phrases[0], set(group.cues)
        tail = "".join("，" + phrase.fragment.text for phrase in group.phrases[1:])
        if Cue.STANDING in cues:
            head, rest, actor, thing = self.owner, report_request(first.fragment.text + tail), self.owner, ""
        elif cues & MOODS:
            verb = "问：" if Cue.QUESTION in cues else "说："
            head, rest, actor, thing = self.owner, verb + first.fragment.text + tail, self.owner, ""
        else:
            head, actor, thing = self._subject(first, cues)
            rest = first.lead + first.topic + first.predicate + tail
            rest = self._resolve_objects(rest, actor=actor, cues=cues)
        if is_first_person(head + rest) or (head.startswith(self.owner) and not cues & (MOODS - {Cue.STANDING})):
            cues.add(Cue.PERSONAL)
        head = replace_speaker(head, owner=self.owner, reflexive=False)
        rest = replace_speaker(rest, owner=self.owner, reflexive=head == self.owner)
        return Said(group.start, group.end, head, rest, actor, frozenset(cues), thing)

    def _subject(self, phrase: Phrase, cues: set[Cue]) -> tuple[str, str, str]:
        """The subject as it is to be written, the person in focus, and the thing in focus."""
        last = self.said[-1] if self.said else None
        actor = last.actor if last else self.owner
        match phrase.kind:
            case Subject.SPEAKER:
                head = attach(self.owner, phrase.head)
                return head, self.owner, head if phrase.head else ""
            case Subject.RELATIVE:
                head = name_relative(self.owner, phrase.head)
                return head, head, ""
            case Subject.PRONOUN:
                known = self._antecedent(phrase.head)
                if not known:
                    cues.add(Cue.VAGUE)
                head = known or phrase.head
                return head + ("的" if phrase.head == "其" else ""), head, ""
            case Subject.OMITTED:
                if last and last.thing and not last.thing.startswith(self.owner) and not needs_person(phrase.predicate):
                    return last.thing, actor, last.thing
                return actor, actor, ""
        return self._thing_subject(phrase, cues, actor=actor)

    def _thing_subject(self, phrase: Phrase, cues: set[Cue], *, actor: str) -> tuple[str, str, str]:
        noun, last = phrase.head, self.said[-1] if self.said else None
        if pointer := _POINTER.fullmatch(noun.strip()):
            if known := self._thing_called(pointer["noun"]):
                return known + (pointer["rest"] or ""), actor, known
            if pointer["noun"] in _NOTHING_NAMED:
                cues.add(Cue.VAGUE)
            return noun, actor, noun
        if _is_personal_name(noun):
            return noun, noun.split("的")[0], ""
        if _PERSONAL_ATTRIBUTE.fullmatch(noun):
            return attach(actor, noun), actor, ""
        if last and last.thing and _THING_ATTRIBUTE.fullmatch(noun):
            return attach(last.thing, noun), actor, last.thing
        named = "的" in noun or any(word.is_name for word in words_of(noun))
        if is_owned(noun) and not named:
            head = attach(self.owner, noun)
            return head, self.owner, head
        if phrase.predicate and needs_person(phrase.predicate) and "的" not in noun and len(noun) <= 4:
            return actor + noun, actor, ""
        if last and last.thing and not named and not last.thing.startswith(self.owner):
            return attach(last.thing, noun), actor, last.thing
        return noun, actor, noun.split("的")[0]

    def _antecedent(self, pronoun: str) -> str:
        if pronoun.startswith("它"):
            return next((said.thing for said in self._recent() if said.thing), "")
        unlike = {"他": lx.FEMALE, "她": lx.MALE}.get(pronoun)
        for said in self._recent():
            people = [name_relative(self.owner, kin) for kin in _KIN.findall(said.rest)]
            for person in [said.actor, *people]:
                role = "".join(_KIN.findall(person))
                if person != self.owner and not _PRONOUN.match(person) and not (unlike and unlike.search(role[-1:])):
                    return person
        return ""

    def _thing_called(self, noun: str) -> str:
        for said in self._recent():
            if said.thing and (noun in _NOTHING_NAMED or noun in said.thing):
                return said.thing
            if noun in _NOTHING_NAMED:
                break
        return ""

    def _resolve_objects(self, text: str, *, actor: str, cues: set[Cue]) -> str:
        if _UNCLEAR_OBJECT.search(text):
            cues.add(Cue.VAGUE)
        pronoun = _PRONOUN.search(text)
        if (
            not pronoun
            or actor != self.owner
            or _KIN.search(text, 0, pronoun.start())
            or "，" in text[: pronoun.start()]
        ):
            return text
        if known := self._antecedent(pronoun[0]):
            return text[: pronoun.start()] + known.removeprefix(self.owner + "的") + text[pronoun.end() :]
        cues.add(Cue.VAGUE)
        return text


def _is_personal_name(noun: str) -> bool:
    name = noun.split("的")[0].strip()
    if re.fullmatch(rf"[老小阿]{lx.HAN}|{lx.HAN}(?:总|老师|医生|经理|姐|哥|工)", name) and not is_owned(name):
        return name not in ("小区", "小说", "小米", "小店", "小组", "小学")
    words = words_of(name)
    return 2 <= len(name) <= 3 and words[0].tag.startswith("nr") and not is_owned(name)
