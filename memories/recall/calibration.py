"""What a model's cosines mean. Unrelated texts score 0.5 in one model and 0.05 in another."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from memories.embedding import encoder
from memories.index.arrays import Scores


class Scale(NamedTuple):
    unrelated: float  # the usual cosine of a question and a statement that have nothing to do with each other
    related: float  # and of a question and the statement that answers it

    def apply(self, cosines: Scores) -> Scores:
        """0 for unrelated and 1 for related, whatever the model."""
        return (cosines - self.unrelated) / (self.related - self.unrelated)


@cache
def scale_of(model: str) -> Scale:
    """Measured once in each process, on a few dozen sentences."""
    pairs = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["pairs"]
    questions, answers = (encoder(model).encode(texts) for texts in zip(*pairs, strict=True))
    cosines = questions @ answers.T
    return Scale(unrelated=float(np.median(cosines)), related=float(np.median(cosines.diagonal())))
