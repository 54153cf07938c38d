"""Lists and counts whose cost does not grow with the table."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core.exceptions import BadRequest, ValidationError
from django.db.models import IntegerField, Model, Q, QuerySet, Subquery

PAGE_SIZE = 50
COUNT_CAP = 1000  # shown as "999+"

Row = TypeVar("Row", bound=Model)


@dataclass
class Page(Generic[Row]):
    rows: list[Row]
    after: str | None  # where the next page starts


def page_of(
    rows: QuerySet[Row], after: str | None, *, by: str = "", rising: bool = False, size: int = PAGE_SIZE
) -> Page[Row]:
    """Ordered by the column `by` and then by id, highest first unless `rising`. `after` comes from the page before."""
    columns = [by, "pk"] if by else ["pk"]
    try:
        if after:
            rows = rows.filter(_beyond(columns, after.split("~"), "gt" if rising else "lt"))
    except (ValidationError, ValueError, OverflowError) as error:
        raise BadRequest("There is no such page of this list.") from error
    found = list(rows.order_by(*(column if rising else f"-{column}" for column in columns))[: size + 1])
    return Page(found[:size], position_of(found[size - 1], by=by) if len(found) > size else None)


def position_of(row: Model, *, by: str = "") -> str:
    return f"{getattr(row, by)}~{row.pk}" if by else str(row.pk)


def _beyond(columns: list[str], values: list[str], comparison: str) -> Q:
    *leading, (_pk, pk) = zip(columns, values, strict=True)
    beyond = Q(**{f"pk__{comparison}": pk})
    for column, value in leading:
        # The first bound alone is one that an index can start from.
        beyond = Q(**{f"{column}__{comparison}e": value}) & (Q(**{f"{column}__{comparison}": value}) | beyond)
    return beyond


def capped_count(rows: QuerySet[Any]) -> int:
    return rows.values("pk")[:COUNT_CAP].count()


def total_of(rows: QuerySet[Any], page: Page[Any], after: str | None) -> int:
    """A search that fits one page has just read the whole table, and need not do so again."""
    return capped_count(rows) if after or page.after else len(page.rows)


class CappedCount(Subquery):
    """`capped_count` as an annotation, of rows that name an `OuterRef`."""

    template = "(SELECT count(*) FROM (%(subquery)s) counted)"

    def __init__(self, rows: QuerySet[Any]) -> None:
        super().__init__(rows.values("pk")[:COUNT_CAP], output_field=IntegerField())
