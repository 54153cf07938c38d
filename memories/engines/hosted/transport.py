"""What the two wire formats have in common: one completion, and the ways in which it fails."""

import re
from dataclasses import dataclass
from typing import Literal, Protocol, TypeVar

from pydantic import BaseModel, ValidationError

from memories.engines.base import EngineError
from memories.engines.hosted.config import HostedConfig

CONNECT_SECONDS = 5.0
# The SDKs would sleep for as long as any Retry-After header says, holding up a worker. The job table retries instead.
SDK_RETRIES = 0

Ending = Literal["finished", "truncated", "refused", "broken"]
Body = TypeVar("Body", bound=BaseModel)

# These arrive as an ordinary 400, which only its wording tells apart.
_TOO_LONG = re.compile(r"too long|context.(length|window|size)|input length|maximum model length", re.IGNORECASE)
_FILTERED = re.compile(r"content.(filter|policy|exists risk)|data.?inspection.?failed", re.IGNORECASE)


class TooLong(EngineError):
    """The request or its reply did not fit the model. Less text may."""


class Refused(EngineError):
    """The model, or its provider's filter, declined this text."""

    def __init__(self) -> None:
        super().__init__("The model refused to read this text.", retry=False)


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    ending: Ending
    input_tokens: int
    output_tokens: int
    cached_tokens: int


class Transport(Protocol):
    def complete(self, *, instructions: str, data: str, reply: type[BaseModel], seconds: float) -> Completion:
        """Make one call, asking for JSON in the shape of `reply`. Raises EngineError if no completion comes back."""


def read_body(config: HostedConfig, shape: type[Body], body: bytes) -> Body:
    """The SDKs check nothing in a 200, and a wrong address often answers with one."""
    try:
        return shape.model_validate_json(body)
    except ValidationError:
        raise EngineError(f"The answer was not a model's reply. Check {config.variable('BASE_URL')}.") from None


def connection_error(config: HostedConfig, *, timed_out: bool) -> EngineError:
    if timed_out:
        return EngineError("The call to the model timed out.")
    return EngineError(f"The model's server could not be reached. Check {config.variable('BASE_URL')}.")


def status_error(config: HostedConfig, status: int, body: str) -> EngineError:
    """Servers echo keys and chat text in their errors, so `body` is read and never repeated."""
    if status == 413 or (status == 400 and _TOO_LONG.search(body)):
        return TooLong("The request does not fit the model's context window.", retry=False)
    if status == 400 and _FILTERED.search(body):
        return Refused()
    model, address = config.variable("MODEL"), config.variable("BASE_URL")
    if status == 402 or "insufficient_quota" in body or "credit balance" in body:
        cause, retry = "The account has run out of credit", False
    elif status in (401, 403):
        cause, retry = f"The key in {config.variable('API_KEY')} was not accepted", False
    elif status == 404:
        cause, retry = f"The model {config.model!r} was not found; check {model} and {address}", False
    elif status == 429:
        cause, retry = "The provider's rate limit was reached", True
    elif status >= 500 or status in (408, 409):
        cause, retry = "The model's server is overloaded or failing", True
    elif status < 400:
        cause, retry = f"The server redirects elsewhere; put the final address in {address}", False
    else:
        cause, retry = f"The request was rejected; check that {model} names a model that can reply in JSON", False
    return EngineError(f"{cause} (HTTP {status}).", retry=retry)
