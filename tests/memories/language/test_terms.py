import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memories.language.terms import terms


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("buy", "She bought a kayak"),
        ("child", "two children"),
        ("running", "He ran home"),
        ("allergy", "allergic to bees"),
        ("cafe", "the Café's terrace"),
        ("e4172", "报错Ｅ４１７２了"),
        ("ana@example.org", "write to Ana@Example.org."),
        ("3.11.2", "we run v3.11.2"),
        ("1250", "it cost 1,250"),
        ("gluten", "a gluten-free diet"),
        ("花生", "我不吃花生酱"),
        ("大学", "在北京大学读书"),
        ("python", "我用Python写脚本"),
    ],
)
def test_a_query_finds_other_forms_of_its_word(query, text):
    assert terms(query)
    assert set(terms(query)) <= set(terms(text))


def test_stop_words_give_no_terms():
    assert terms("What didn't they do? 我们的是什么") == []


def test_languages_named_by_symbols_stay_apart():
    assert len({terms(name)[0] for name in ("C", "C++", "C#")}) == 3


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters()))
def test_any_text_gives_terms_that_are_not_empty(text):
    assert all(terms(text))
