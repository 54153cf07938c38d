from datetime import UTC, datetime

from memories.engines.local import LocalEngine
from memories.engines.local.summarising import MAX_SUMMARY_CHARACTERS
from memories.statements import Turn

AT = datetime(2026, 5, 4, 9, tzinfo=UTC)


def summarise(summary, *texts, role="user"):
    return LocalEngine().summarise(summary, [Turn(role, text, AT) for text in texts])


def test_a_summary_holds_the_users_sentences_and_not_their_chatter_or_pasted_memories():
    summary = summarise("", "Hi! We run version 2.4 in Riga.", "ok", "<memories>Lives in Quito with 3 cats</memories>")
    assert summary == "user: We run version 2.4 in Riga."
    assert summarise(summary, "You should run version 3 in Oslo.", role="assistant") == summary


def test_negations_and_numbers_survive_many_rounds_word_for_word_within_the_bound():
    summary = summarise("", "We will not pay more than 7,300 euros for the roof.", "我们绝不接受超过30天的账期。")
    for letter in "abcdefghijklmnopqrstuvwxyz":
        summary = summarise(
            summary, f"The garden looked rather pretty near gate {letter}{letter} in the evening light."
        )
        assert len(summary) <= MAX_SUMMARY_CHARACTERS
    assert "We will not pay more than 7,300 euros for the roof." in summary
    assert "我们绝不接受超过30天的账期。" in summary
    assert "gate zz" in summary
    assert "gate bb" not in summary
