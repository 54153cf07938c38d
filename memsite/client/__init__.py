"""A typed client for Memsite's HTTP API, sync and async. It loads neither Django nor a model."""

from memsite.client.api import AsyncClient, Client
from memsite.client.errors import MemsiteError, Unavailable
from memsite.client.manager import AsyncMemoryManager, MemoryManager
from memsite.client.prompts import Context

__all__ = ["AsyncClient", "AsyncMemoryManager", "Client", "Context", "MemoryManager", "MemsiteError", "Unavailable"]
