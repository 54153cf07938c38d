import uuid

import pytest

from tests.databases import as_superuser, url


@pytest.fixture
def name(django_db_modify_db_settings):
    """Of a new role and of its bare database."""
    name = f"outside_{uuid.uuid4().hex}"
    as_superuser("postgres", f"CREATE ROLE {name} LOGIN", f"CREATE DATABASE {name} OWNER {name} TEMPLATE template0")
    return name


@pytest.fixture
def external_url(name):
    """Of an empty database, set up as docs/running.md says."""
    as_superuser(name, "CREATE EXTENSION vector")
    return url(role=name, database=name)
