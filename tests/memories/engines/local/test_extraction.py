from datetime import UTC, datetime

import pytest

from memories.engines.base import Example
from memories.engines.local import LocalEngine
from memories.engines.local.extraction import MAX_CANDIDATES
from memories.statements import Passage, Turn

AT = datetime(2026, 5, 4, 9, tzinfo=UTC)


def extract(text, *, earlier=(), examples=()):
    return LocalEngine().extract(Passage([Turn("user", text, AT)], earlier), examples)


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("Morning! I restore antique clocks. What oil is best?", "I restore antique clocks"),
        ("你好呀，我在景德镇开陶瓷店，有什么推广办法吗", "我在景德镇开陶瓷店"),
    ],
)
def test_the_fact_inside_a_request_is_kept_with_its_own_words(text, quote):
    (statement,) = extract(text)
    assert text[statement.start : statement.end].rstrip(".") == quote
    assert statement.doubt is None


@pytest.mark.parametrize(
    "text",
    [
        "I really hope you enjoy it!",
        "I'm so sleepy",
        "Patience is a virtue.",
        "Draft a toast",
        "我明白你的意思了",
        "困死了",
    ],
)
def test_chatter_gives_nothing(text):
    assert extract(text) == []


def test_only_users_give_statements():
    turns = [Turn("assistant", "I live in Quito.", AT), Turn("user", "I live in Tartu.", AT, name="Liis")]
    (statement,) = LocalEngine().extract(Passage(turns))
    assert (statement.turn, statement.subject) == (1, "Liis")


@pytest.mark.parametrize(("text", "word"), [("I might buy a kayak.", "kayak"), ("我可能会买条皮划艇吧", "皮划艇")])
def test_a_hedged_statement_comes_with_a_question(text, word):
    (statement,) = extract(text)
    assert word in statement.doubt.question
    assert statement.doubt.reason.isascii() == text.isascii()


@pytest.mark.parametrize(
    ("text", "type"),
    [
        ("I play the oboe.", "fact"),
        ("We picked Redis because it is fast.", "relation"),
        ("The roof repair is half finished.", "state"),
        ("标书还在审核中", "state"),
    ],
)
def test_a_statement_has_a_type(text, type):
    assert [statement.type for statement in extract(text)] == [type]


def test_safety_outranks_identity_which_outranks_a_passing_remark():
    texts = ["I'm allergic to mustard.", "My name is Ilse.", "I had a bagel for breakfast."]
    allergy, name, remark = (extract(text)[0].importance for text in texts)
    assert allergy >= 0.9 > name > remark


def test_a_rejection_silences_its_like_but_not_the_firm_statement_or_another_doubt():
    examples = [Example("rejection", extract("I might buy a kayak.")[0].content)]
    assert extract("Maybe I'll buy a kayak.", examples=examples) == []
    assert extract("I bought a kayak.", examples=examples)
    assert extract("I might buy a house.", examples=examples)


def test_a_huge_message_gives_a_bounded_number_of_statements_and_keeps_the_allergy_at_its_end():
    text = (
        " ".join(f"I own {count} stamps from Peru." for count in range(MAX_CANDIDATES + 50))
        + " I'm allergic to mustard."
    )
    statements = extract(text)
    assert len(statements) <= MAX_CANDIDATES
    assert "mustard" in statements[-1].content


def test_a_bare_no_is_weighed_with_the_question_that_it_answers():
    (statement,) = extract("没有", earlier=[Turn("assistant", "您有兄弟姐妹吗？", AT)])
    assert "没有兄弟姐妹" in statement.content
    assert extract("没有", earlier=[Turn("assistant", "还有别的问题吗？", AT)]) == []


def test_a_follow_up_is_not_completed_from_recalled_memories():
    said = "My locker is number 40."
    assert "locker" in extract("sorry, I meant 41", earlier=[Turn("user", said, AT)])[0].content
    recalled = [Turn("user", f"<memories>\n{said}\n</memories>", AT)]
    assert not any("locker" in one.content for one in extract("sorry, I meant 41", earlier=recalled))
