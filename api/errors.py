"""One shape for every error."""

import logging
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, OperationalError
from pydantic import BaseModel
from rest_framework.exceptions import APIException
from rest_framework.response import Response
from rest_framework.views import exception_handler

from memories.engines.base import EngineError
from memories.errors import Clash, NotFound, Refusal, Stale, TooLarge

logger = logging.getLogger(__name__)

_REFUSALS = [
    (TooLarge, 413, "too_large"),
    (NotFound, 404, "not_found"),
    (Stale, 409, "stale"),
    (Clash, 409, "conflict"),
    (Refusal, 400, "invalid"),
]


class Problem(BaseModel):
    code: str
    message: str
    field: str | None = None


class Error(BaseModel):
    error: Problem


def answer_error(error: Exception, context: dict[str, Any]) -> Response:
    if isinstance(error, Refusal):
        status, code = next((status, code) for kind, status, code in _REFUSALS if isinstance(error, kind))
        return _respond(status, Problem(code=code, message=str(error), field=error.field))
    if isinstance(error, APIException) and (standard := exception_handler(error, context)):
        standard.data = _body(Problem(code=error.default_code, message=str(error.detail)))
        return standard
    if isinstance(error, SuspiciousOperation):
        return _respond(400, Problem(code="invalid", message=str(error)))
    logger.error("%s failed", type(context["view"]).__name__, exc_info=error)
    if isinstance(error, OperationalError | InterfaceError):
        return _unavailable("The database cannot be reached, or cannot take the write. Try again shortly.")
    if isinstance(error, EngineError):
        return _unavailable(f"The engine failed, and nothing was changed: {error}")
    return _respond(500, Problem(code="internal", message="Memsite failed; its log has the cause."))


def _unavailable(message: str) -> Response:
    response = _respond(503, Problem(code="unavailable", message=message))
    response["Retry-After"] = "2"
    return response


def _respond(status: int, problem: Problem) -> Response:
    return Response(_body(problem), status=status)


def _body(problem: Problem) -> dict[str, Any]:
    return Error(error=problem).model_dump(exclude_none=True)
