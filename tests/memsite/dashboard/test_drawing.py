import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memsite.dashboard.charts import BOTTOM, TOP, stacked_bars
from memsite.dashboard.differences import word_diff
from memsite.dashboard.templatetags.console import constraint_value


@pytest.mark.parametrize(
    ("old", "new", "removed", "added"),
    [
        ("Meets at 9:30 on Fridays.", "Meets at 10:30 on Fridays.", ["9:30"], ["10:30"]),
        ("User drives a red Fiat.", "User drives a blue Kia.", ["red Fiat"], ["blue Kia"]),
        ("用户住在南京。", "用户住在北京。", ["南京"], ["北京"]),
        ("用户用Python写脚本", "用户用Rust写脚本", ["Python"], ["Rust"]),
        ("用户吃辣。", "用户吃辣。", [], []),
    ],
)
def test_a_diff_marks_whole_words(old, new, removed, added):
    assert [[run.text for run in runs if run.changed] for runs in word_diff(old, new)] == [removed, added]


@settings(derandomize=True, deadline=None)
@given(*[st.text(st.sampled_from("ab 1.'_北京住\n😀，"), max_size=30)] * 2)
def test_a_diff_loses_no_character(old, new):
    assert ["".join(run.text for run in runs) for runs in word_diff(old, new)] == [old, new]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 10**9), min_size=1, max_size=60))
def test_bars_stay_inside_the_chart_and_fill_half_of_it(values):
    chart = stacked_bars([str(place) for place in range(len(values))], {"one": values, "two": values})
    assert TOP - 1e-6 <= min(bar.y for bar in chart.bars) <= (TOP + BOTTOM) / 2
    assert all(bar.x + bar.width <= 100 for bar in chart.bars)


@pytest.mark.parametrize(
    ("low", "high", "shown"),
    [(80000.0, 80000.0, "80,000 CNY"), (None, 9.5, "≤ 9.5 CNY"), (0, None, "≥ 0 CNY"), (1, 2, "1 – 2 CNY")],
)
def test_an_amount_shows_its_open_ends(low, high, shown):
    assert constraint_value({"kind": "money", "min": low, "max": high, "currency": "CNY"}) == shown
