"""What a model's cosines mean. Unrelated texts score 0.5 in one model and 0.05 in another."""

from functools import cache
from typing import NamedTuple

from memories.index.arrays import Scores


class Scale(NamedTuple):
    unrelated: float  # the usual cosine of a question and a statement that have nothing to do with each other
    related: float  # and of a question and the statement that answers it

    def apply(self, cosines: Scores) -> Scores:
        """0 for unrelated and 1 for related, whatever the model."""
        return (cosines - self.unrelated) / (self.related - self.unrelated)


@cache
def scale_of(model: str) -> Scale:
    return Scale(0.5, 0.75)
