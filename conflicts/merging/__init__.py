"""One person under several ids."""

from conflicts.merging.aliases import MergeNeeded, add_alias, remove_alias
from conflicts.merging.judging import reconcile

__all__ = ["MergeNeeded", "add_alias", "reconcile", "remove_alias"]
