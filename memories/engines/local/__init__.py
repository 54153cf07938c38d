"""The engine that needs no key: grammar reads the chat, and small linear models weigh it."""

from memories.engines.local.engine import LocalEngine

__all__ = ["LocalEngine"]
