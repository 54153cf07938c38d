"""Heartbeats of the workers, and the page that reports on them and the database."""

import logging
import socket
from datetime import timedelta

from django.db import Error, InterfaceError, OperationalError
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.http import require_safe

from memsite.runtime.models import Heartbeat

logger = logging.getLogger(__name__)

BEAT_SECONDS = 3
SILENCE = timedelta(seconds=5 * BEAT_SECONDS)


def record_heartbeat(*, process_id: int) -> None:
    # By the database's clock, which is the one that all machines share.
    Heartbeat.objects.update_or_create(worker=_worker_name(process_id), defaults={"at": Now()})


def forget_heartbeats(*, process_id: int) -> None:
    """Remove this worker's heartbeat, and those of workers that died without doing so."""
    (Heartbeat.objects.filter(at__lt=Now() - SILENCE) | Heartbeat.objects.filter(pk=_worker_name(process_id))).delete()


def beating_workers() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(at__gte=Now() - SILENCE)


def is_beating(*, process_id: int) -> bool:
    """Whether that worker on this machine was heard from lately."""
    return beating_workers().filter(pk=_worker_name(process_id)).exists()


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        working = beating_workers().exists()
    except Error:
        return JsonResponse({"status": "down", "database": "down", "worker": "unknown"}, status=503)
    # Still 200 without a worker: recall works and messages queue, so a load balancer should keep sending them.
    return JsonResponse(
        {"status": "ok" if working else "degraded", "database": "ok", "worker": "ok" if working else "down"}
    )


class OutageMiddleware(MiddlewareMixin):
    """Pages, like the API, answer 503 while the database is away."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("A page could not use the database", exc_info=error)
        message = "The database cannot be reached. Try again shortly.\n暂时无法连接数据库，请稍后再试。\n"
        return HttpResponse(message, "text/plain; charset=utf-8", status=503, headers={"Retry-After": "2"})


def _worker_name(process_id: int) -> str:
    return f"{socket.gethostname()}:{process_id}"
