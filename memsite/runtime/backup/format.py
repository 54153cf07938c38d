"""What a backup holds, and where."""

from datetime import datetime

from django.apps import apps
from django.db import connection
from psycopg import sql
from pydantic import BaseModel

VERSION = 1
MANIFEST = "manifest.json"
SECRET_SETTINGS = {"digest-key": "MEMSITE_DIGEST_KEY", "secret-key": "SECRET_KEY"}  # by their names in a home
MIGRATIONS_TABLE = "django_migrations"


class Versioned(BaseModel):
    """All that a manifest of any version is sure to have."""

    memsite_backup: int


class Manifest(Versioned):
    made_at: datetime
    migrations: list[tuple[str, str]]  # the app and the name of each that had been applied
    tables: dict[str, list[str]]  # with their columns
    sequences: dict[str, int]  # the last value of each table's ids, so that an erased user's id is never reused


def table_entry(table: str) -> str:
    return f"tables/{table}"


def secret_entry(name: str) -> str:
    return f"secrets/{name}"


def model_tables() -> set[str]:
    return {MIGRATIONS_TABLE, *(model._meta.db_table for model in apps.get_models(include_auto_created=True))}


def own_tables() -> list[str]:
    """Asked of the database, because the code may be newer or older than it is."""
    prefixes = tuple({table.partition("_")[0] + "_" for table in model_tables()})
    return [table for table in connection.introspection.table_names() if table.startswith(prefixes)]


def copy_statement(table: str, columns: list[str], direction: str) -> sql.Composed:
    names = sql.SQL(", ").join(map(sql.Identifier, columns))
    return sql.SQL("COPY {} ({}) {} (FORMAT binary)").format(sql.Identifier(table), names, sql.SQL(direction))
