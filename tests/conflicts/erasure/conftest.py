import pytest

from memories.models.people import owned_models
from memories.scope import across_users


@pytest.fixture
def held(db):
    """Every value of every table of user data, as one text."""

    def read():
        with across_users():
            tables = [model.objects.across_users().values() for model in owned_models()]
            return "\n".join(str(value) for rows in tables for row in rows for value in row.values()).lower()

    return read
