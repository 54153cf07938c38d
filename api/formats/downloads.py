"""Exports as HTTP answers."""

import tempfile
from collections.abc import Callable
from typing import IO

from django.http import FileResponse

from api.formats.export import write_export
from memories.models import Person


def download_export(*, person: Person | None, user: str, actor: str) -> FileResponse:
    return _download("memsite-export.json", lambda file: write_export(person=person, user=user, file=file, actor=actor))


def _download(name: str, write: Callable[[IO[bytes]], None]) -> FileResponse:
    """Written out first: a slow reader holds no transaction open, and a failure is an error rather than half a file."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    write(file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name, headers={"Cache-Control": "no-store"})
