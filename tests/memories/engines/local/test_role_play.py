from datetime import UTC, datetime, timedelta

import pytest

from memories.engines.local import LocalEngine
from memories.engines.local.role_play import LONGEST_PAUSE, MOST_TURNS
from memories.statements import Passage, Turn

AT = datetime(2026, 5, 4, 9, tzinfo=UTC)
OPENING = Turn("user", "Let's roleplay a heist.", AT)
CLAIM = "I own a casino in Macau."


def kept(text, earlier, *, after=timedelta(minutes=1), summarised=False):
    engine, turns = LocalEngine(), [Turn("user", text, AT + after)]
    passage = Passage(turns, (), engine.summarise("", earlier)) if summarised else Passage(turns, earlier)
    return [statement.content for statement in engine.extract(passage)]


@pytest.mark.parametrize("summarised", [False, True])
def test_a_role_play_lapses_after_a_long_pause(summarised):
    assert not kept(CLAIM, [OPENING], summarised=summarised)
    assert kept(CLAIM, [OPENING], after=LONGEST_PAUSE, summarised=summarised)


@pytest.mark.parametrize("summarised", [False, True])
def test_a_role_play_lapses_after_many_turns_unless_the_acting_goes_on(summarised):
    turns = [OPENING, *[Turn("user", "Go on.", AT)] * (MOST_TURNS - 1)]
    assert not kept(CLAIM, turns, summarised=summarised)
    assert kept(CLAIM, [*turns, Turn("user", "Go on.", AT)], summarised=summarised)
    assert not kept(CLAIM, [*turns, Turn("user", "*cracks the safe*", AT)], summarised=summarised)


@pytest.mark.parametrize("words", ["OK, stop the role-play.", "Unrelated question for you.", "不玩了", "换个话题"])
def test_a_role_play_ends_when_the_user_steps_out_of_it(words):
    assert kept(CLAIM, [OPENING, Turn("user", words, AT)])


def test_only_the_words_after_the_end_of_a_role_play_are_kept():
    assert kept("我是国王。不玩了，我住在包头", [OPENING]) == ["用户住在包头。"]
    assert kept("I am a thief. My real name is Ilse.", [OPENING]) == ["User's real name is Ilse."]
