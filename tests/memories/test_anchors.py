from datetime import UTC, datetime

import pytest

from memories.anchors import resolve_anchor
from memories.statements import Turn

TENTS = "Three tents:\n1. **Ridge**, $120\n   - sleeps two\n2. Dome, $90\n3. Tunnel, $310\n\nShall I compare them?"


def resolved(query, *said):
    anchor = resolve_anchor(query, [Turn("assistant", text, datetime(2026, 5, 4, tzinfo=UTC)) for text in said])
    return anchor and anchor.texts


@pytest.mark.parametrize(
    ("said", "query", "meant"),
    [
        (TENTS, "tell me about the first one", "Ridge, $120; sleeps two"),
        (TENTS, "and the last tent?", "Tunnel, $310"),
        (TENTS, "what about option 2", "Dome, $90"),
        (TENTS, "the cheapest, please", "Dome, $90"),
        (TENTS, "贵的那个呢", "Tunnel, $310"),
        (TENTS, "倒数第二个呢", "Dome, $90"),
        ("| Plan | Fee |\n|---|---|\n| Solo | €5 |\n| Duo | €8 |", "the latter", "Plan Duo, Fee €8"),
        ("方案一：自己刷墙，800元；方案二：请师傅，2600元。", "方案二多少钱", "方案二：请师傅，2600元。"),
        ("可以考虑青岛、威海和烟台。", "中间那个怎么样", "威海"),
        ("The repair is £85. We open at nine.", "is that price final?", "The repair is £85."),
        ("最早能约到5月9日。还有别的事吗？", "那个日期是周几", "最早能约到5月9日。"),
    ],
)
def test_a_reference_finds_what_it_points_at(said, query, meant):
    assert resolved(query, said) == [meant]


@pytest.mark.parametrize("query", ["When is the last train?", "How old is my second child?", "我的第一份工作是什么"])
def test_an_ordinal_about_something_else_is_no_reference(query):
    assert resolved(query, TENTS) is None


def test_the_latest_list_is_meant_and_has_an_end():
    assert resolved("the second one", TENTS, "- pegs\n- mallet") == ["mallet"]
    assert resolved("the ninth one", TENTS) == []


def test_an_anchor_answers_and_joins_the_context_without_becoming_a_memory(user):
    user.ingest([{"role": "assistant", "content": TENTS, "conversation": "c"}])
    ask = {"query": "How much is the second one?", "conversation": "c"}
    answer = user.post("/answer", **ask)
    assert answer["tier"] == "anchor" and "$90" in answer["answer"] and "$120" not in answer["answer"]
    assert "Dome, $90" in user.post("/context", **ask)["text"] and user.list("/memories") == []
    assert not user.post("/answer", **ask | {"conversation": "other"})["grounded"]
    assert not user.post("/answer", **ask | {"query": "When does the second one ship?"})["grounded"]
