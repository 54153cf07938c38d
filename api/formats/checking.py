"""Reading Memsite's own export. People edit these files, so every row is checked before any is stored."""

import pickle
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any

from django.utils.translation import gettext as _

from api.formats.rows import Row, row_model
from api.formats.scanning import CHUNK, Fault, Item, Scanner
from api.formats.tables import FORMAT, TABLES, VERSION, Table
from api.formats.uploads import Part
from api.inputs import checked
from memories.errors import Invalid
from memories.models import Memory, Span
from memories.people import check_user_id

_MARK = re.compile(rf'"format"\s{{0,20}}:\s{{0,20}}"{FORMAT}"')
_BY_NAME = {table.name: table for table in TABLES}
_NAMES = {table.model: table.name for table in TABLES}


def is_export(part: Part) -> bool:
    """The mark may be anywhere, since tools sort keys. Inside a string, its quotes would be escaped."""
    with part.open() as text:
        window = text.read(CHUNK)
        while not _MARK.search(window):
            if not (more := text.read(CHUNK)):
                return False
            window = window[-80:] + more
        return True


class Export:
    """The rows wait in temporary files, so that only their ids are held."""

    def __init__(self, spools: dict[str, IO[bytes]]) -> None:
        self.user = ""
        self.ids: dict[str, set[Any]] = {name: set() for name in spools}
        self._spools = spools

    def add(self, table: Table, row: Row) -> None:
        ids = self.ids[table.name]
        key = row.get("id", len(ids))
        if key in ids:
            raise Invalid(_("its id is used twice"))
        ids.add(key)
        pickle.dump(row, self._spools[table.name])

    def rows(self, name: str) -> Iterator[Row]:
        self._spools[name].seek(0)
        return (pickle.load(self._spools[name]) for _row in self.ids[name])


@contextmanager
def read_export(part: Part) -> Iterator[Export]:
    with ExitStack() as stack:
        export = Export({table.name: stack.enter_context(tempfile.TemporaryFile()) for table in TABLES})
        export.user = _read_header(part)
        for item in _members(part):
            if item.key in _BY_NAME:
                with _blaming(item.key, len(export.ids[item.key]) + 1):
                    if not (item.array and isinstance(item.value, dict)):
                        raise Invalid(_("a table is a list of JSON objects"))
                    export.add(_BY_NAME[item.key], checked(row_model(_BY_NAME[item.key]), item.value).model_dump())
        _check_references(export)
        _check_chains(export)
        yield export


def damaged(cause: str) -> Invalid:
    return Invalid(_("The export is damaged, and nothing was imported: %(cause)s") % {"cause": cause})


def _members(part: Part) -> Iterator[Item]:
    with part.open() as text:
        for item in Scanner(text).members():
            if isinstance(item.value, Fault):
                raise damaged(_("line %(line)d") % {"line": item.line} + f": {item.value.reason}")
            yield item


def _read_header(part: Part) -> str:
    """The version comes first, since a later release's rows would look like damage. Return the user's id."""
    header = {item.key: item.value for item in _members(part) if item.key not in _BY_NAME}
    version, user = header.get("version"), header.get("user")
    if type(version) is int and version > VERSION:
        words = {"theirs": version, "ours": VERSION}
        raise Invalid(
            _("The export is of version %(theirs)d, and this Memsite reads up to %(ours)d. Upgrade it.") % words
        )
    if type(version) is not int or version < 1 or not isinstance(user, str):
        raise damaged(_("it lacks its version or its user"))
    if unknown := header.keys() - {"format", "version", "user", "at"}:
        raise damaged(_("there is no table %(name)s") % {"name": ascii(min(unknown)[:40])})
    check_user_id(user)
    return user


@contextmanager
def _blaming(table: str, number: int) -> Iterator[None]:
    try:
        yield
    except Invalid as fault:
        raise damaged(_("%(table)s, row %(number)d") % {"table": table, "number": number} + f": {fault}") from None


def references(table: Table) -> dict[str, str]:
    """The columns that point at a row, each with that row's table."""
    fields: list[Any] = [table.model._meta.get_field(name) for name in table.columns]
    return {field.name: _NAMES[field.related_model] for field in fields if field.is_relation}


def _check_references(export: Export) -> None:
    lengths = {message["id"]: len(message["content"]) for message in export.rows("messages")}
    for table in TABLES:
        targets = references(table)
        for number, row in enumerate(export.rows(table.name), 1):
            with _blaming(table.name, number):
                for column, target in targets.items():
                    if row[column] is not None and row[column] not in export.ids[target]:
                        raise Invalid(_("its %(column)s is not in the file") % {"column": column})
                if issubclass(table.model, Span) and not row["start"] < row["end"] <= lengths[row["message"]]:
                    raise Invalid(_("its quote does not lie within its message"))


def _check_chains(export: Export) -> None:
    replaced = {link["old"] for link in export.rows("links")}
    for number, memory in enumerate(export.rows("memories"), 1):
        with _blaming("memories", number):
            if (memory["status"] == Memory.Status.SUPERSEDED) != (memory["id"] in replaced):
                raise Invalid(_("a memory is superseded exactly when a link leads from it"))
