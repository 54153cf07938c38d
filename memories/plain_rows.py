"""Rows through plain SQL, for the busiest queries: the ORM takes longer to word one than PostgreSQL to run it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection
from django.db.models import Model

Row = TypeVar("Row", bound=Model)


@cache
def columns(*models: type[Model]) -> str:
    """Every column of these models, for a SELECT."""
    return ", ".join(f'{model._meta.db_table}."{field.column}"' for model in models for field in _fields(model))


def next_instance(model: type[Row], values: Iterator[Any]) -> Row:
    """Take one model's `columns` from the values of a selected row."""
    fields = _fields(model)
    converted = [
        field.from_db_value(value, None, connection) if hasattr(field, "from_db_value") else value
        for field, value in zip(fields, values, strict=False)
    ]
    return model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in fields], converted)


def update_rows(rows: Sequence[Model], names: Sequence[str]) -> None:
    """`save(update_fields=names)` for rows of one model, sent all at once."""
    meta = rows[0]._meta
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields[:-1])
    values = [[field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields] for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {meta.db_table} SET {assignments} WHERE id = %s", values)
        if cursor.rowcount != len(rows):
            raise DatabaseError(f"A row of {meta.db_table} that was to be updated is gone.")


def _fields(model: type[Model]) -> Any:
    return model._meta.concrete_fields
