from datetime import UTC, datetime, timedelta

import pytest

from memories.embedding import DEFAULT_MODEL, encoder
from memories.engines.base import Case, Claim
from memories.engines.local.judging import judge

START = datetime(2026, 3, 2, tzinfo=UTC)


@pytest.fixture(scope="session")
def claim():
    def make(content, day=0, **fields):
        return Claim(content, START + timedelta(days=day), encoder().encode([content])[0], **fields)

    return make


@pytest.fixture(scope="session")
def judged(claim):
    """The judgements on `later`, said a week after the others. Each may be a text or a claim."""

    def run(*earlier, later, examples=()):
        neighbours = [claim(one) if isinstance(one, str) else one for one in earlier]
        return judge(Case(claim(later, 7) if isinstance(later, str) else later, neighbours, DEFAULT_MODEL, examples))

    return run


@pytest.fixture(scope="session")
def relation(judged):
    def run(earlier, later, examples=()):
        return next((found.relation for found in judged(earlier, later=later, examples=examples)), None)

    return run
