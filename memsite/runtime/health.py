"""Heartbeats of the workers, and the page that reports on them and the database."""

import socket
from datetime import timedelta

from django.db import Error
from django.db.models.functions import Now
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from memsite.runtime.models import Heartbeat

BEAT_SECONDS = 3
SILENCE = timedelta(seconds=5 * BEAT_SECONDS)


def record_heartbeat(*, process_id: int) -> None:
    # By the database's clock, which is the one that all machines share.
    Heartbeat.objects.update_or_create(worker=_worker_name(process_id), defaults={"at": Now()})


def forget_heartbeats(*, process_id: int) -> None:
    """Remove this worker's heartbeat, and those of workers that died without doing so."""
    (Heartbeat.objects.filter(at__lt=Now() - SILENCE) | Heartbeat.objects.filter(pk=_worker_name(process_id))).delete()


def is_beating(*, process_id: int | None = None) -> bool:
    """Whether that worker on this machine, or else any worker anywhere, was heard from lately."""
    recent = Heartbeat.objects.filter(at__gte=Now() - SILENCE)
    return (recent.filter(pk=_worker_name(process_id)) if process_id else recent).exists()


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        working = is_beating()
    except Error:
        return JsonResponse({"status": "down", "database": "down", "worker": "unknown"}, status=503)
    # Still 200 without a worker: recall works and messages queue, so a load balancer should keep sending them.
    return JsonResponse(
        {"status": "ok" if working else "degraded", "database": "ok", "worker": "ok" if working else "down"}
    )


def _worker_name(process_id: int) -> str:
    return f"{socket.gethostname()}:{process_id}"
