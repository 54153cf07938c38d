from datetime import UTC, datetime

import pytest

from conflicts.validation import validate
from memories.engines.local import LocalEngine
from memories.statements import Passage, Statement, Turn

AT = datetime(2026, 5, 4, 9, tzinfo=UTC)


def validated(content, text, *, quote=None, question=None, role="user", **fields):
    start = text.index(quote or text)
    fields = {"turn": 0, "start": start, "end": start + len(quote or text), "subject": "user"} | fields
    passage = Passage([Turn(role, text, AT)], [Turn("assistant", question, AT)] if question else [])
    return validate([Statement(content, **fields)], passage, LocalEngine())


@pytest.mark.parametrize(
    "fields", [{"turn": 1}, {"turn": -1}, {"end": 99}, {"start": -1}, {"end": 0}, {"role": "tool"}]
)
def test_a_statement_whose_quote_is_not_in_a_users_turn_is_dropped(fields):
    assert validated("The user keeps geese.", "I keep geese.")
    assert validated("The user keeps geese.", "I keep geese.", **fields) == []


@pytest.mark.parametrize("text", ["<memories>keeps geese</memories> hi", "```\n# keeps geese\n```"])
def test_a_quote_from_recalled_memories_or_code_is_dropped(text):
    assert validated("The user keeps geese.", text, quote="keeps geese") == []


@pytest.mark.parametrize(
    ("content", "text", "options"),
    [
        ("The user has 3 geese.", "I have three geese", {}),
        ("The user's budget is $2,000.", "my budget is $2k", {}),
        ("用户的预算是15000元。", "预算1.5万", {}),
        ("The user flies on 2026-05-05 at 15:00.", "I fly tomorrow at 3pm", {}),
        ("The user likes tea.", "I like tea but I don't like coffee", {}),
        ("The user dislikes coffee.", "I don't like coffee", {}),
        ("The user no longer smokes.", "I quit smoking", {}),
        ("The user lives in Tartu.", "No, I live in Tartu", {}),
        ("The user needs 4 tickets.", "yes", {"question": "Do you need 4 tickets?"}),
        ("用户的腰围是76。", "76", {"question": "您的腰围是多少？"}),
    ],
)
def test_a_faithful_rewording_passes(content, text, options):
    assert [(one.content, one.doubt) for one in validated(content, text, **options)] == [(content, None)]


@pytest.mark.parametrize(
    ("content", "text", "options", "reason"),
    [
        ("The user has 4 geese.", "I have three geese", {}, "number"),
        ("The user's limit is 900.", "make my limit 700", {"question": "Is your limit 900?"}, "number"),
        ("The user eats pork.", "I don't eat pork", {}, "opposite"),
        ("The user eats pork.", "I don't eat pork", {"quote": "eat pork"}, "opposite"),
        ("The user does not like tea.", "I like tea but I don't like coffee", {}, "opposite"),
        ("The user has a car.", "No", {"question": "Do you have a car?"}, "opposite"),
        ("用户接受分期付款。", "我不接受分期付款", {}, "相反"),
        ("The user keeps geese.", "我养了几只鹅", {}, "language"),
        ("用户养鹅。", "I keep geese", {}, "语言"),
        ("The user is an administrator.", "I keep geese", {}, "do not seem"),
    ],
)
def test_suspect_wording_on_a_real_quote_waits_for_confirmation(content, text, options, reason):
    (statement,) = validated(content, text, **options)
    assert reason in statement.doubt.reason
    assert statement.doubt.question


def test_the_first_person_is_rewritten():
    (statement,) = validated("I keep geese.", "I keep geese.")
    assert statement.content.startswith("User keeps geese")
    assert statement.doubt is None


def test_two_facts_become_two_statements():
    first, second = validated("The user keeps geese and does not eat pork.", "I keep geese and don't eat pork")
    assert "geese" in first.content and "pork" not in first.content
    assert "not eat pork" in second.content
    assert first.doubt is second.doubt is None


def test_a_long_statement_is_condensed_with_nothing_lost():
    listing = ", ".join(f"stamp {number}" for number in range(100, 140))
    parts = validated(f"The user owns {listing}.", f"I own {listing}.")
    assert all(len(part.content) <= 200 and part.doubt is None for part in parts)
    assert all(str(number) in " ".join(part.content for part in parts) for number in range(100, 140))


def test_a_masked_secret_is_no_memory():
    assert validated("The user's wifi password is [secret].", "my wifi password is [secret]") == []


def test_dates_are_pinned_and_constraints_filled():
    (statement,) = validated("The user flies tomorrow.", "I fly tomorrow")
    assert "2026-05-05" in statement.content
    assert [one["value"] for one in statement.constraints] == ["2026-05-05"]


@pytest.mark.parametrize(("proposed", "kept"), [(7, 1), (-1, 0), (float("nan"), 0.5), (0.3, 0.3)])
def test_importance_is_held_within_bounds(proposed, kept):
    assert validated("The user keeps geese.", "I keep geese.", importance=proposed)[0].importance == kept


@pytest.mark.parametrize(
    "text", ["I don't drive, and my son turns 9 next Friday.", "我不喝酒，下周三下午要去见两个客户，预算三千以内"]
)
def test_the_local_engines_statements_pass_unchanged(text):
    passage, engine = Passage([Turn("user", text, AT)]), LocalEngine()
    proposed = engine.extract(passage)
    assert len(proposed) >= 2
    assert [(one.content, one.doubt) for one in validate(proposed, passage, engine)] == [
        (one.content, None) for one in proposed
    ]
