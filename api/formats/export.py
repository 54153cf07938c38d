"""Handing over all that is held about a user."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any

import orjson
from django.db import connection, transaction
from django.utils import timezone

from api.formats.tables import FORMAT, TABLES, VERSION, Table
from api.spreadsheet import csv_lines
from memories.audit import audit_person
from memories.models import Memory, Message, Person
from memories.scope import person_scope

ROWS_AT_ONCE = 200
CSV_COLUMNS = ("content", "status", "type", "importance", "pinned", "subject", "stated_at", "valid_until", "id")


def write_export(*, person: Person | None, user: str, file: IO[bytes], actor: str) -> None:
    """Write the JSON, a row to a line. A user who does not exist has empty tables."""
    header = {"format": FORMAT, "version": VERSION, "user": person.name if person else user, "at": timezone.now()}
    file.write(orjson.dumps(header, option=orjson.OPT_INDENT_2).removesuffix(b"\n}"))
    with _snapshot():
        for table in TABLES:
            file.write(b',\n  "%s": [' % table.name.encode())
            separator = b"\n    "
            for row in _rows(table, person) if person else ():
                file.write(separator + orjson.dumps(row))
                separator = b",\n    "
            file.write(b"\n  ]")
    file.write(b"\n}\n")
    if person:
        audit_person(person=person, actor=actor, action="export")


def write_memories_csv(*, person: Person | None, file: IO[bytes], actor: str) -> None:
    """Every version of the user's memories, oldest first, but for those that they have asked to have forgotten."""
    with _snapshot():
        file.writelines(line.encode() for line in csv_lines(CSV_COLUMNS, _memory_rows(person) if person else ()))
    if person:
        audit_person(person=person, actor=actor, action="export")


def _memory_rows(person: Person) -> Iterator[list[Any]]:
    with person_scope(person):
        memories = Memory.objects.of(person).filter(withheld=False).order_by("stated_at", "id")
        for row in memories.values_list(*CSV_COLUMNS).iterator(ROWS_AT_ONCE):
            yield [cell.isoformat(timespec="seconds") if isinstance(cell, datetime) else cell for cell in row]


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every table as it was at one moment, while the user's writers carry on."""
    outermost = not connection.in_atomic_block
    with transaction.atomic(), connection.cursor() as cursor:
        if outermost:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def _rows(table: Table, person: Person) -> Iterator[dict[str, Any]]:
    columns = [*table.columns, "job_id"] if table.model is Message else table.columns
    with person_scope(person):
        for row in table.model.objects.of(person).order_by("id").values(*columns).iterator(ROWS_AT_ONCE):
            if table.model is Message and row.pop("job_id") is None:
                row["reading"] = Message.Reading.DONE
            yield row
