"""Exports as HTTP answers."""

import tempfile
from collections.abc import Callable
from typing import IO

from django.http import FileResponse

from api.formats.export import write_export, write_memories_csv
from memories.models import Person


def download_export(*, person: Person | None, user: str, actor: str) -> FileResponse:
    return _download("memsite-export.json", lambda file: write_export(person=person, user=user, file=file, actor=actor))


def download_memories(*, person: Person | None, actor: str) -> FileResponse:
    response = _download("memories.csv", lambda file: write_memories_csv(person=person, file=file, actor=actor))
    response["Content-Type"] = "text/csv; charset=utf-8"
    return response


def _download(name: str, write: Callable[[IO[bytes]], None]) -> FileResponse:
    """Written out first: a slow reader holds no transaction open, and a failure is an error rather than half a file."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    write(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name, headers={"Cache-Control": "no-store"})
