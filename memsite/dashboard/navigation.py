"""The side bar. A new page adds its entry here, and its icon to static/console/icons.svg under the same name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from conflicts.models import Conflict, ErasureRequest, Pending
from memories.models import Memory, Space
from memsite.dashboard.access import Role
from memsite.dashboard.paging import capped_count


def open_conflicts(space: Space) -> QuerySet[Conflict]:
    return Conflict.objects.in_spaces([space]).filter(open=True)


def waiting_items(space: Space) -> QuerySet[Pending]:
    return Pending.objects.in_spaces([space]).filter(status=Pending.Status.WAITING)


def compound_memories(space: Space) -> QuerySet[Memory]:
    return Memory.objects.in_spaces([space]).filter(compound=True, status=Memory.Status.ACTIVE)


def waiting_requests(space: Space) -> QuerySet[ErasureRequest]:
    return ErasureRequest.objects.in_spaces([space]).filter(status=ErasureRequest.Status.WAITING)


@dataclass(frozen=True)
class Entry:
    name: str  # of a URL that takes only the space
    label: Any
    key: str = ""  # pressed after G
    role: Role = Role.VIEWER
    waiting: Callable[[Space], QuerySet[Any]] | None = None


GROUPS: list[tuple[Any, list[Entry]]] = [
    ("", [Entry("overview", _("Overview"), "o")]),
    (
        _("Review"),
        [
            Entry("conflicts", _("Conflicts"), "c", waiting=open_conflicts),
            Entry("pending", _("Pending"), "p", waiting=waiting_items),
            Entry("compound", _("Compound"), "m", waiting=compound_memories),
            Entry("erasures", _("To forget"), "f", waiting=waiting_requests),
        ],
    ),
    (
        _("Browse"),
        [
            Entry("users", _("Users"), "u"),
            Entry("log", _("Conflict log"), "l"),
            Entry("recalls", _("Recall log"), "b"),
            Entry("audit", _("Audit log"), "a"),
        ],
    ),
    (_("Playgrounds"), [Entry("recall", _("Recall"), "r"), Entry("extraction", _("Extraction"), "e", Role.CURATOR)]),
    (
        _("Manage"),
        [
            Entry("import", _("Import"), "i", Role.CURATOR),
            Entry("settings", _("Settings"), "s", Role.ADMINISTRATOR),
            Entry("keys", _("API keys"), role=Role.ADMINISTRATOR),
            Entry("webhooks", _("Webhooks"), role=Role.ADMINISTRATOR),
            Entry("operators", _("Operators"), role=Role.ADMINISTRATOR),
        ],
    ),
]


def navigation(space: Space, role: Role) -> list[tuple[Any, list[tuple[Entry, int]]]]:
    """The groups that the role may open, each entry with the number of items that wait there."""
    return [
        (title, [(entry, capped_count(entry.waiting(space)) if entry.waiting else 0) for entry in allowed])
        for title, entries in GROUPS
        if (allowed := [entry for entry in entries if entry.role <= role])
    ]
