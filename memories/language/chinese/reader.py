"""The Chinese `Reader`."""

import re
from collections.abc import Sequence

from memories.language.chinese import grammar, person
from memories.language.chinese import lexicon as lx
from memories.language.chinese.discourse import Reading
from memories.language.chinese.script import Script
from memories.language.reader import Clause
from memories.statements import Turn

_EARLIER_TURNS = 6
_EARLIER_CHARACTERS = 400
_RELATIVE = re.compile(rf"(?:的|家)?({lx.KIN})")


class ChineseReader:
    def read(self, turn: Turn, earlier: Sequence[Turn]) -> list[Clause]:
        own = [
            past.text[-_EARLIER_CHARACTERS:]
            for past in earlier[-_EARLIER_TURNS:]
            if past.role == "user" and past.name == turn.name
        ]
        script = Script(turn.text + "".join(own))
        owner = turn.name or person.USER
        reading = Reading(script.fold(turn.text), owner=owner, earlier=[script.fold(text) for text in own])
        return [
            Clause(said.start, said.end, script.restore(said.text) + "。", *_describe(said.text, owner), said.cues)
            for said in reading.said
        ]

    def split(self, sentence: str) -> list[str]:
        script = Script(sentence)
        text = re.sub("(?:^|(?<=[，。；]))用户", "我", script.fold(sentence))
        parts = [script.restore(said.text) + "。" for said in Reading(text, owner=person.USER).said]
        return parts if len(parts) > 1 else [sentence]

    def describe(self, sentence: str) -> tuple[str, str]:
        return _describe(Script(sentence).fold(sentence[:200]), person.USER)

    def ask(self, sentence: str) -> str:
        claim = re.sub(lx.HEDGE, "", sentence.rstrip("。")).replace(person.USER, "您")
        return f"想确认一下：{claim}，这件事确定了吗？"

    def is_negated(self, text: str) -> bool:
        return grammar.is_negated(Script(text).fold(text))

    def is_first_person(self, text: str) -> bool:
        return person.is_first_person(text)


def _describe(sentence: str, owner: str) -> tuple[str, str]:
    owned = sentence.startswith(owner)
    rest = sentence.removeprefix(owner).rstrip("。").split("，")[0]
    subject = owner
    if owned and (relative := _RELATIVE.match(rest)):
        subject, rest = person.name_relative(owner, lx.KIN_NAMES.get(relative[1], relative[1])), rest[relative.end() :]
    cut = grammar.find_predicate(rest) or 0
    if not owned:
        subject = rest[:cut].split("的")[0].strip() or rest[:12]
    return subject, grammar.main_verb(rest[cut:])
