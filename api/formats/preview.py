"""Reading a file through without storing anything: what it holds, whose it is, and what is wrong with it."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import IO

from django.utils.translation import gettext as _

from api.formats.checking import is_export, read_export
from api.formats.history import History, Skipped, read_history
from api.formats.tables import FORMAT
from api.formats.uploads import Part, find_parts
from memories.errors import Invalid
from memories.language.secrets import mask_secrets
from memories.models import Space

MOST_LISTED = 100
MOST_SKIPPED = 10_000  # past this it is the wrong file, and reading on would only take long
SAMPLES = 5


@dataclass
class Preview:
    format: str = ""  # empty if the file has no records
    conversations: int = 0
    messages: int = 0  # the user's own
    memories: int = 0
    records: int = 0  # all that will be stored, for a progress bar
    users: dict[str, None] = field(default_factory=dict)  # that the file names, in order
    earliest: datetime | None = None
    latest: datetime | None = None
    samples: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)  # the first ones
    skipped_count: int = 0

    def note(self, text: str, at: datetime | None) -> None:
        if at:
            self.earliest, self.latest = min(at, self.earliest or at), max(at, self.latest or at)
        if len(self.samples) < SAMPLES:
            masked = " ".join(mask_secrets(text).split())
            self.samples += textwrap.wrap(masked[:400], 160, max_lines=1, placeholder="…")

    def skip(self, skipped: Skipped) -> None:
        self.skipped_count += 1
        if len(self.skipped) < MOST_LISTED:
            self.skipped.append(skipped)


def preview_file(*, space: Space, file: IO[bytes]) -> Preview:
    """A file of which nothing can be imported is refused."""
    preview, parts = Preview(), find_parts(file)
    if not any(part.size for part in parts):
        raise Invalid(_("The file is empty."))
    if not any(map(is_export, parts)):
        _count_history(preview, parts, space)
    elif len(parts) == 1:
        _count_export(preview, parts[0])
    else:
        raise Invalid(_("The archive holds a Memsite export among other files. Unpack it and import each file."))
    return preview


def _count_export(preview: Preview, part: Part) -> None:
    preview.format = FORMAT
    with read_export(part) as export:
        preview.users[export.user] = None
        preview.conversations, preview.memories = len(export.ids["conversations"]), len(export.ids["memories"])
        preview.records = sum(map(len, export.ids.values()))
        for message in export.rows("messages"):
            if message["role"] == "user":
                preview.messages += 1
                preview.note(message["content"], message["at"] if message["dated"] else None)


def _count_history(preview: Preview, parts: Sequence[Part], space: Space) -> None:
    for found in read_history(parts, space):
        if isinstance(found, History):
            _count_record(preview, found)
            continue
        preview.skip(found)
        if preview.skipped_count > MOST_SKIPPED:
            words = {"most": f"{MOST_SKIPPED:,}", "first": preview.skipped[0]}
            raise Invalid(_("More than %(most)s records cannot be read. The first is at %(first)s") % words)
    if preview.skipped and not preview.records:
        raise Invalid(
            _("Nothing here reads as an export of ChatGPT, Claude, mem0 or Memsite, or as OpenAI or ShareGPT messages.")
            + f" ({preview.skipped[0]})"
        )


def _count_record(preview: Preview, history: History) -> None:
    preview.format = preview.format or history.format
    preview.conversations += history.opens_conversation
    preview.records += len(history.messages)
    if history.user:
        preview.users[history.user] = None
    own = [message for message in history.messages if message.role == "user"]
    if history.format == "mem0":
        preview.memories += len(own)
    else:
        preview.messages += len(own)
    for message in own:
        preview.note(message.content, message.at)
