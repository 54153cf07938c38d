"""Rows through plain SQL, for the queries of every request: the ORM takes longer to word one than to run it."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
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


def _fields(model: type[Model]) -> Any:
    return model._meta.concrete_fields
