import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memories.language.tokens import estimate_tokens


def test_nothing_costs_nothing():
    assert estimate_tokens("") == 0


# The larger of the counts by cl100k_base and by Anthropic's published tokeniser.
@pytest.mark.parametrize(
    ("text", "counted"),
    [
        ("用戶對鳳梨過敏，喜歡鹹酥雞", 28),
        ("饕餮魑魅魍魉", 18),
        ("9fceb02d0ae598e95dc970b74767f19372d61af8", 23),
        ("😀🎉👨‍👩‍👧‍👦🇨🇳", 29),
        ("Xiaoqing Zhuge takes levothyroxine", 12),
        ("こんにちは世界", 8),
    ],
)
def test_the_estimate_is_high_but_not_double(text, counted):
    assert counted <= estimate_tokens(text) < 2 * counted


@settings(derandomize=True, deadline=None)
@given(st.text(), st.text())
def test_another_line_never_lowers_the_estimate(first, second):
    assert estimate_tokens(f"{first}\n{second}") > estimate_tokens(first)
