"""The local judge: how a new claim stands to its neighbours. docs/judging.md describes the method."""

from memories.engines.local.judging.cases import attribute_of, judge

__all__ = ["attribute_of", "judge"]
