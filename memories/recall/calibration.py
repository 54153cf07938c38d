"""What a model's cosines mean. Unrelated texts score 0.5 in one model and 0.05 in another."""

from functools import cache
from typing import NamedTuple


class Scale(NamedTuple):
    unrelated: float  # the usual cosine of a question and a statement that have nothing to do with each other
    related: float  # and of a question and the statement that answers it


@cache
def scale_of(model: str) -> Scale:
    return Scale(0.5, 0.75)
