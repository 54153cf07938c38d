"""The conflict log as CSV."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import BadRequest
from django.db.models import F, QuerySet
from django.http.response import HttpResponseBase
from django.urls import path
from django.utils.translation import gettext as _

from api.spreadsheet import csv_download
from conflicts.models import Conflict
from memories.audit import audit_space
from memories.models import Space
from memories.scope import space_scope
from memsite.dashboard.filters import LogFilters
from memsite.dashboard.paging import page_of
from memsite.dashboard.visits import Visit, page

BATCH = 1000


@page()
def download_log(visit: Visit) -> HttpResponseBase:
    filters = LogFilters(visit)
    if not filters.is_valid():
        raise BadRequest("A filter cannot be read.")
    columns = {
        "user": _("User"),
        "former": _("Old"),
        "content": _("New"),
        "verdict": _("Verdict"),
        "judge": _("Judge"),
        "engine_verdict": _("The engine's verdict"),
        "reason": _("Reason"),
        "dimension": _("What tells them apart"),
        "note": _("Note"),
        "id": _("Id"),
    }
    conflicts = filters.narrow(visit.rows(Conflict)).annotate(
        user=F("person__name"), former=F("old__content"), content=F("new__content")
    )
    audit_space(space=visit.space, actor=visit.actor, action="download_log")
    header = [f"{_('Time')} ({visit.space.settings.time_zone})", *columns.values()]
    return csv_download(f"conflicts-{visit.space}.csv", header, _rows(visit.space, conflicts, list(columns)))


def _rows(space: Space, conflicts: QuerySet[Conflict], columns: list[str]) -> Iterator[list[Any]]:
    """A short transaction for each batch: none stays open while a slow client reads."""
    after: str | None = ""
    while after is not None:
        with space_scope([space]):
            batch = page_of(conflicts, after, size=BATCH)
        for conflict in batch.rows:
            at = conflict.at.astimezone(space.settings.zone)
            yield [f"{at:%Y-%m-%d %H:%M:%S}", *(getattr(conflict, column) for column in columns)]
        after = batch.after


urlpatterns = [path("log.csv", download_log, name="download-log")]
