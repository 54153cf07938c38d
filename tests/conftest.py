"""Every run gets a home and a PostgreSQL of its own, and removes them afterwards."""

import os
import tempfile

import django
import pytest
from django.conf import settings

# Before the settings load, and they load before the fixtures' imports: tests must never reach real data or accounts.
for name in list(os.environ):
    if name.startswith(("MEMSITE_", "DATABASE_URL")) and name not in ("MEMSITE_CACHE", "MEMSITE_CONDA_CHANNEL"):
        del os.environ[name]
HOME = tempfile.TemporaryDirectory(prefix="memsite-test-")
os.environ.update(MEMSITE_HOME=HOME.name, DJANGO_SETTINGS_MODULE="memsite.settings")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
django.setup()
settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # the real one is slow on purpose

pytest_plugins = ["tests.fixtures", "tests.service"]


def pytest_sessionstart():
    from memsite.runtime.embedding_model import fetch_model

    fetch_model(settings.MEMSITE_EMBEDDING_MODEL)


def pytest_unconfigure():
    HOME.cleanup()


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """pytest-django asks for this before it creates the test database, so only tests that need one start it."""
    from memsite.runtime.postgres import embedded_postgres

    with embedded_postgres(durable=False):
        yield
