"""What a row of an export may hold, worked out from its model."""

import hashlib
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, Literal, Self
from uuid import UUID

from django.db import models
from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, create_model, model_validator

from api.formats.tables import TABLES, Table
from api.inputs import Importance
from conflicts.intake import MAX_MESSAGE_CHARACTERS
from memories.language.scrubbing import scrub
from memories.statements import Constraint

Row = dict[str, Any]

OWN_BITS = 32  # the end of an id, which is random; the rest orders rows by age, and is unique by itself

_JOURNALLED = {table.model._meta.label: table for table in TABLES}


def lineage(pk: UUID) -> int:
    """What a row's id has in common with those of its copies, in any user and on any server."""
    return pk.int >> OWN_BITS


def copy_id(pk: UUID, *, person_id: int) -> UUID:
    own = hashlib.blake2s(f"{person_id} {pk}".encode(), digest_size=OWN_BITS // 8).digest()
    return UUID(int=lineage(pk) << OWN_BITS | int.from_bytes(own))


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _storable(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_storable(inner) for inner in value]
    if isinstance(value, str) and scrub(value) != value:
        raise ValueError("it holds a NUL or half an emoji")
    return value


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class _Journal(_Strict):
    """Undo acts on it: see `conflicts.decisions`."""

    added: list[tuple[str, UUID]]
    updated: list[tuple[str, UUID, dict[str, tuple[Any, Any]]]]
    removed: list[dict[str, str | int]]
    links: list[UUID]

    @model_validator(mode="after")
    def _names_only_user_data(self) -> Self:
        removed = [("memories.Link", None, link.keys() - {"person_id", "space_id"}) for link in self.removed]
        for label, _pk, names in (*((*row, ()) for row in self.added), *self.updated, *removed):
            if label not in _JOURNALLED:
                raise ValueError("it names a table that Memsite does not have")
            known = {name for field in _JOURNALLED[label].model._meta.fields for name in (field.name, field.attname)}
            if not set(names) <= known - {"person", "person_id", "space", "space_id"}:
                raise ValueError("it names a column that Memsite does not have")
        return self


_Time = Annotated[AwareDatetime, Field(ge=datetime(1900, 1, 1, tzinfo=UTC), le=datetime(9000, 1, 1, tzinfo=UTC))]
_BY_KIND: dict[type, Any] = {
    models.UUIDField: UUID,
    models.BooleanField: bool,
    models.DateTimeField: _Time,
    models.FloatField: float,
    models.BigAutoField: int,
    models.PositiveIntegerField: Annotated[int, Field(ge=0, lt=2**31)],
}
_BY_NAME: dict[str, Any] = {
    "importance": Importance,
    "utc_offset": Annotated[int, Field(gt=-24 * 60, lt=24 * 60)],
    "constraints": list[Constraint],
    "journal": _Journal,
    "touched": list[UUID],
    "covered": list[UUID],
    "parts": list[str],
    "results": list[tuple[UUID, float]],
}


@cache
def row_model(table: Table) -> type[BaseModel]:
    """A column may be missing only if the database has a default for it, as every column added later must."""
    columns: dict[str, Any] = {}
    for name in table.columns:
        field: Any = table.model._meta.get_field(name)
        annotation = Annotated[_annotation(field), AfterValidator(_storable)]  # type: ignore[valid-type]
        default = field.db_default if isinstance(field.db_default, str | int) else ...
        columns[name] = (annotation | None if field.null else annotation, default)
    return create_model(table.name, __base__=_Strict, **columns)


def _annotation(field: Any) -> Any:
    if field.is_relation:
        return _annotation(field.target_field)
    if field.choices:
        return Literal[tuple(value for value, _label in field.choices)]
    if isinstance(field, models.CharField | models.TextField):
        # Masking can lengthen a message a little.
        return Annotated[str, Field(max_length=field.max_length or 2 * MAX_MESSAGE_CHARACTERS)]
    return _BY_NAME.get(field.name) or _BY_KIND[type(field)]
