"""The WSGI application: pages go through Django's middleware, and the API goes past it."""

import io
import os
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.utils import translation

LEAN_PATHS = ("/api/v1/", "/healthz", "/metrics")


class LeanHandler(WSGIHandler):
    """For callers that carry a key: they need no session, CSRF check, language or static files."""

    def load_middleware(self, is_async: bool = False) -> None:
        self._view_middleware = self._template_response_middleware = self._exception_middleware = ()
        self._middleware_chain = convert_exception_to_response(self._respond)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        translation.deactivate()  # or it would answer in the language of the last page that this thread served
        if request.META.get("memsite.length_required"):
            message = "A body of more than 10 MB must be sent with a Content-Length header."
            return JsonResponse({"error": {"code": "too_large", "message": message}}, status=413)
        response = self._get_response(request)  # type: ignore[attr-defined]
        response.headers["X-Content-Type-Options"] = "nosniff"
        if isinstance(response, HttpResponse):
            response.headers["Content-Length"] = len(response.content)
        return response


def _measure_chunked_body(environ: dict[str, Any]) -> None:
    """Django takes a body of unstated length for an empty one, and some clients never state it."""
    limit, body = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, io.BytesIO()
    while body.tell() <= limit and (chunk := environ["wsgi.input"].read(65536)):
        body.write(chunk)
    environ.update({"wsgi.input": body, "CONTENT_LENGTH": body.tell(), "memsite.length_required": body.tell() > limit})
    body.seek(0)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "memsite.settings")
_pages = get_wsgi_application()
_api = LeanHandler()


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    if not environ["PATH_INFO"].startswith(LEAN_PATHS):
        return _pages(environ, start_response)
    if "chunked" in environ.get("HTTP_TRANSFER_ENCODING", "").lower():
        _measure_chunked_body(environ)
    return _api(environ, start_response)
