"""The local engine behind the interface that all engines share."""

from collections.abc import Sequence

from memories.engines.base import Case, Example, Judgement, Reply
from memories.engines.local import extraction, judging, splitting, summarising
from memories.statements import Passage, Statement, Turn


class LocalEngine:
    name = "local"
    hosted = False

    def extract(self, passage: Passage, examples: Sequence[Example] = ()) -> list[Statement]:
        return extraction.extract_statements(passage, examples)

    def judge(self, case: Case) -> list[Judgement]:
        return judging.judge(case)

    def split(self, sentence: str, examples: Sequence[Example] = ()) -> list[str]:
        return splitting.split_sentence(sentence, examples)

    def condense(self, sentence: str) -> list[str]:
        return splitting.condense_sentence(sentence)

    def summarise(self, summary: str, turns: Sequence[Turn]) -> str:
        return summarising.extend_summary(summary, turns)

    def answer(self, question: str, memories: Sequence[str]) -> Reply | None:
        """This engine writes no prose; the rules that answer from memories serve instead."""
        return None
