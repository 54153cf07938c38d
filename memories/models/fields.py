"""Column types shared by the models."""

from typing import Any
from uuid import UUID

import numpy as np
import orjson
from django.db import models
from numpy.typing import NDArray
from pgvector.django import HalfVectorField
from uuid_utils.compat import uuid7

Vector = NDArray[np.float32]

# For a ForeignKey that a SameOwner constraint enforces and cascades, and that an index led by the user serves.
GUARDED: dict[str, Any] = {"on_delete": models.DO_NOTHING, "db_constraint": False, "db_index": False}


def new_id() -> UUID:
    """Ids grow with time, so they order rows by age; and rows can point at each other before they are saved."""
    return uuid7()


class VectorField(HalfVectorField):
    """A vector of any width, as a NumPy array. Half precision keeps rows out of TOAST and ranks the same."""

    def select_format(self, compiler: Any, sql: str, params: Any) -> tuple[str, Any]:
        # The binary form reads some fifty times faster than text.
        return f"halfvec_send({sql})", params

    def from_db_value(self, value: bytes | None, expression: Any, connection: Any) -> Any:
        return None if value is None else np.frombuffer(value, ">f2", offset=4).astype(np.float32)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()
