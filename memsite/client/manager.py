"""The two hooks that a chat loop needs."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

from memsite.client.api import AsyncClient, Calls, Client
from memsite.client.errors import MemsiteError
from memsite.client.messages import text_of
from memsite.client.prompts import Context
from memsite.client.steps import Awaiting, Blocking, Steps, call
from memsite.client.types import Job

logger = logging.getLogger("memsite.client")

ErrorHandler = Callable[[MemsiteError, str, Sequence[Any]], object]


class Hooks:
    _default_client: type[Client | AsyncClient]

    def __init__(
        self,
        client: Client | AsyncClient | None = None,
        *,
        patience: float = 2,
        on_error: ErrorHandler | None = None,
        **options: Any,
    ) -> None:
        """`before` waits `patience` seconds at most. `options`, such as `model`, go with every `POST context`."""
        self.client = client or self._default_client()
        if not isinstance(self.client, self._default_client):
            raise TypeError(f"{type(self).__name__} needs a {self._default_client.__name__}.")
        self._http: Any = self.client._http
        self._patience, self._on_error, self._options = patience, on_error, options

    @call
    def before(self, user: str, message: Any, **options: Any) -> Steps[Context]:
        """What to remember for this message. If Memsite fails, the reason is logged and the context is empty."""
        try:
            options = self._options | options
            return (yield from Calls.context(self.client, user, text_of(message), patience=self._patience, **options))
        except MemsiteError as error:
            logger.warning("Going on without memory: %s", error)
            return Context()

    @call
    def after(self, user: str, messages: Sequence[Any], *, conversation: str | None = None) -> Steps[Job | None]:
        """Post the turn. If that fails, `on_error(error, user, messages)` is called; without one, this raises."""
        try:
            return (yield from Calls.post_messages(self.client, user, messages, conversation=conversation))
        except MemsiteError as error:
            if self._on_error is None:
                raise
            self._on_error(error, user, messages)
            return None


class MemoryManager(Hooks, Blocking):
    _default_client = Client


class AsyncMemoryManager(Hooks, Awaiting):
    _default_client = AsyncClient
