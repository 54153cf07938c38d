"""One request, with its retries and its errors."""

import json
import os
from datetime import date
from typing import Any
from urllib.parse import quote

import httpx

from memsite.client.errors import MemsiteError, Unavailable
from memsite.client.steps import Steps

DEFAULT_URL = "http://127.0.0.1:8000"
FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 10

_NOT_CARRIED_OUT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_BUSY = (429, 502, 503, 504)


def user_path(user: str) -> str:
    if not user or "/" in user:
        raise ValueError("A user id has at least one character, and no slash.")
    return "/users/" + segment(user)


def segment(value: str) -> str:
    return quote(value, safe="").replace(".", "%2E")  # or an id of ".." would climb the path


class Transport:
    def __init__(self, url: str | None, key: str | None, timeout: float, retries: int) -> None:
        key = key or os.environ.get("MEMSITE_KEY")
        if not key:
            raise ValueError("Pass a key or set MEMSITE_KEY. `memsite createkey NAME` makes one.")
        self._base = (url or os.environ.get("MEMSITE_URL") or DEFAULT_URL).rstrip("/") + "/api/v1"
        self._headers = {"Authorization": f"Bearer {key.strip()}", "Content-Type": "application/json"}
        self._timeout, self._retries = timeout, retries

    def send(
        self,
        method: str,
        path: str,
        body: dict[str, Any] | None = None,
        *,
        query: dict[str, Any] | None = None,
        repeatable: bool = True,
        patience: float | None = None,
    ) -> Steps[Any]:
        """The answer's JSON. A call that is not `repeatable` is sent again only if it cannot have arrived.

        With `patience`, there is one attempt of at most that many seconds.
        """
        request = httpx.Request(
            method,
            self._base + path,
            params=_given(query) or None,
            content=None if body is None else json.dumps(_given(body), default=_date_text),
            headers=self._headers,
            extensions={"timeout": httpx.Timeout(patience or self._timeout).as_dict()},
        )
        retries = 0 if patience else self._retries
        for attempt in range(retries + 1):
            outcome = yield request
            pause = _pause_before_retry(outcome, attempt, repeatable)
            if pause is None or attempt == retries:
                break
            yield pause
        if isinstance(outcome, Exception):
            raise Unavailable(f"Memsite cannot be reached at {self._base}: {outcome!r}") from outcome
        return _read_answer(outcome)


def _date_text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()
    raise TypeError(f"{type(value).__name__} cannot be sent as JSON")


def _given(values: dict[str, Any] | None) -> dict[str, Any]:
    return {name: value for name, value in (values or {}).items() if value is not None}


def _pause_before_retry(outcome: httpx.Response | Exception, attempt: int, repeatable: bool) -> float | None:
    pause = FIRST_PAUSE_SECONDS * 2**attempt
    if isinstance(outcome, Exception):
        return pause if repeatable or isinstance(outcome, _NOT_CARRIED_OUT) else None
    if outcome.status_code != 429 and not (repeatable and outcome.status_code in _BUSY):
        return None
    asked = outcome.headers.get("Retry-After", "")
    pause = float(asked) if asked.isdecimal() else pause
    return pause if pause <= LONGEST_PAUSE_SECONDS else None


def _read_answer(response: httpx.Response) -> Any:
    status = response.status_code
    kind = Unavailable if status in _BUSY else MemsiteError
    try:
        answer = None if status == 204 else response.json()
        if response.is_success:
            return answer
        problem = answer["error"]  # type: ignore[index]
        raise kind(problem["message"], status=status, code=problem["code"], field=problem.get("field"))
    except (ValueError, KeyError, TypeError):
        raise kind(f"The answer ({status}) is not Memsite's. Is the URL right?", status=status) from None
