"""The local judge: how a new claim stands to its neighbours. docs/judging.md describes the method."""

from memories.engines.local.judging.attributes import attribute_of
from memories.engines.local.judging.cases import judge

__all__ = ["attribute_of", "judge"]
