import logging
import traceback
from typing import Any


class RouteFilter(logging.Filter):
    """Django's lines about a request quote its path, which holds a user's id. The route's pattern is told instead."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.") and (request := getattr(record, "request", None)):
            route = f"/{request.resolver_match.route}" if request.resolver_match else "an unresolved path"
            # Why a form was refused, such as an untrusted origin, is what an operator behind a proxy needs.
            reason = f": {record.args[0]}" if record.name.endswith(".csrf") and isinstance(record.args, tuple) else ""
            record.msg, record.args = f"{getattr(record, 'status_code', 'Error')} for {route}{reason}", ()
        return True


class DiscreetFormatter(logging.Formatter):
    """Shows where an exception arose and its type, but not its message, which may quote what a user said."""

    def formatException(self, ei: Any) -> str:
        parts, seen, error = [], set(), ei[1]
        while error is not None and id(error) not in seen:
            seen.add(id(error))
            frames = "".join(traceback.format_tb(error.__traceback__))
            parts.append(f"Traceback:\n{frames}{type(error).__module__}.{type(error).__qualname__}")
            error = error.__cause__ or error.__context__
        return "\nwhich led to\n".join(reversed(parts))
