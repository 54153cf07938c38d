"""Picking the closest of a few vectors."""

from collections.abc import Mapping
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Key = TypeVar("Key")


def nearest(vector: NDArray[np.float32], others: Mapping[Key, NDArray[np.float32]], *, limit: int) -> list[Key]:
    """The keys of the `limit` unit vectors closest to `vector`, closest first."""
    if not others:
        return []
    keys = list(others)
    return [keys[position] for position in np.argsort(np.array(list(others.values())) @ -vector)[:limit]]
