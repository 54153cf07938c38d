"""A condition on very many ids."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import BooleanField, F, Func, Q, Value


def among(column: str, ids: Iterable[UUID | int]) -> Q:
    """As `column__in=ids`, but sent as one array. Django prepares each value of a list by itself, far more slowly."""
    array = Value("{" + ",".join(map(str, ids)) + "}")
    return Q(Func(F(column), array, template="%(expressions)s)", arg_joiner=" = ANY(", output_field=BooleanField()))
