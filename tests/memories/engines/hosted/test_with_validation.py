from datetime import UTC, datetime

import pytest

from conflicts.validation import validate
from memories.statements import Passage, Turn
from tests.scripted_model import proposal


@pytest.mark.parametrize(
    ("said", "faithful", "distorted"),
    [
        ("I don't drink coffee", "The user doesn't drink coffee.", "The user drinks coffee."),
        ("我不喝咖啡", "用户不喝咖啡。", "用户喝咖啡。"),
        ("I own 3 kayaks", "The user owns 3 kayaks.", "The user owns 30 kayaks."),
    ],
)
def test_a_flipped_negation_or_changed_number_is_not_kept(engine, scripted_model, said, faithful, distorted):
    passage = Passage([Turn("user", said, datetime(2026, 5, 4, tzinfo=UTC))])
    scripted_model.script({"statements": [proposal(said, faithful), proposal(said, distorted)]})
    statements = validate(engine.extract(passage), passage, engine)
    assert [statement.content for statement in statements if not statement.doubt] == [faithful]
