import pytest

from memories.engines.base import Example
from memories.engines.local import LocalEngine

engine = LocalEngine()


def test_an_operators_split_is_repeated_for_the_same_sentence():
    example = Example("split", "The user is a left-handed potter.", parts=["The user is left-handed", "The user pots"])
    assert engine.split("the user is a left-handed potter", [example]) == example.parts


def test_a_sentence_that_an_operator_kept_whole_stays_whole_and_so_does_its_like():
    example = Example("split", "The user buys low and sells high.", parts=["The user buys low and sells high."])
    like, unlike = "Noor buys low and sells high.", "Noor buys stamps and plays golf."
    assert len(engine.split(like)) == 2
    assert engine.split(like, [example]) == [like]
    assert len(engine.split(unlike, [example])) == 2


def test_the_words_at_which_an_operator_cut_are_learned():
    example = Example("split", "Ana keeps bees n also plays golf", parts=["Ana keeps bees", "Ana plays golf"])
    sentence = "The user owns a van n also teaches maths"
    assert len(engine.split(sentence)) == 1
    assert len(engine.split(sentence, [example])) == 2


@pytest.mark.parametrize(
    ("opening", "joint", "item"), [("The user does not eat ", ", ", "additive E{}"), ("用户不吃", "、", "添加剂E{}")]
)
def test_a_long_list_is_cut_without_losing_an_item_or_the_negation(opening, joint, item):
    items = [item.format(number) for number in range(100, 160)]
    parts = engine.condense(opening + joint.join(items))
    assert all(len(part) <= 200 and part.startswith(opening.strip()) for part in parts)
    assert all(any(one in part for part in parts) for one in items)
