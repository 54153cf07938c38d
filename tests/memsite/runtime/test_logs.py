import sys

from memsite.runtime.logs import DiscreetFormatter


def test_a_logged_exception_shows_where_and_what_but_not_its_words():
    private = "I am allergic to " + "quince"
    try:
        try:
            int(private)
        except ValueError as error:
            raise KeyError(private) from error
    except KeyError:
        logged = DiscreetFormatter().formatException(sys.exc_info())
    assert "quince" not in logged
    assert all(part in logged for part in ("ValueError", "KeyError", "test_logs.py"))
