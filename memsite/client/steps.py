"""Each call is written once, as a generator that yields requests and pauses. A sync or an async driver runs it."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Generator
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, overload

import httpx

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# A yielded request is answered with its response or its transport error; a yielded number is seconds to wait.
Steps = Generator[httpx.Request | float, Any, Result]


class Blocking:
    _http: httpx.Client

    def _run(self, steps: Steps[Result]) -> Result:
        outcome: object = None
        try:
            while True:
                step = steps.send(outcome)
                try:
                    outcome = self._http.send(step) if isinstance(step, httpx.Request) else time.sleep(step)  # type: ignore[func-returns-value]
                except httpx.RequestError as error:
                    outcome = error
        except StopIteration as end:
            return end.value


class Awaiting:
    _http: httpx.AsyncClient

    async def _run(self, steps: Steps[Result]) -> Result:
        outcome: object = None
        try:
            while True:
                step = steps.send(outcome)
                try:
                    outcome = await (self._http.send(step) if isinstance(step, httpx.Request) else asyncio.sleep(step))
                except httpx.RequestError as error:
                    outcome = error
        except StopIteration as end:
            return end.value


class call(Generic[Parameters, Result]):
    """Makes a generator method a plain method of a `Blocking` object, and a coroutine of an `Awaiting` one."""

    def __init__(self, steps: Callable[Concatenate[Any, Parameters], Steps[Result]]) -> None:
        self.steps = steps

    @overload
    def __get__(self, instance: Blocking, owner: Any) -> Callable[Parameters, Result]: ...
    @overload
    def __get__(self, instance: Awaiting, owner: Any) -> Callable[Parameters, Coroutine[Any, Any, Result]]: ...
    @overload
    def __get__(self, instance: None, owner: Any) -> Callable[Concatenate[Any, Parameters], Steps[Result]]: ...

    def __get__(self, instance: Any, owner: Any) -> Any:
        """Read from the class, it is the generator itself, so that one call can be built from others."""
        if instance is None:
            return self.steps
        steps = self.steps.__get__(instance)
        return wraps(steps)(lambda *arguments, **options: instance._run(steps(*arguments, **options)))
