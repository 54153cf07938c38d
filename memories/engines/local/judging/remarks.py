"""Tell remarks from facts. "Is living the dream now" has the form of a change, and replaces nothing."""

from memories.engines.local.judging.pair import Pair
from memories.engines.local.linear import load_head


def chance_of_remark(pair: Pair) -> float:
    """The chance that one of the claims voices a feeling, an opinion or small talk."""
    return max(load_head("judging_remarks").chances(claim.vector)["remark"] for claim in (pair.earlier, pair.later))
