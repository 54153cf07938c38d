from django.db import models
from django.db.models import Q
from django.utils import timezone

from memories.models import Owned
from memories.models.fields import new_id

UNFINISHED = Q(status__in=["queued", "running"])


class Job(Owned):
    """The reading of some messages, which name it in `job_id`. This is the truth; django-q2 only wakes workers."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    class Priority(models.IntegerChoices):
        LIVE = 0
        IMPORT = 1

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    priority = models.SmallIntegerField(choices=Priority, default=Priority.LIVE)
    attempts = models.PositiveSmallIntegerField(default=0)  # since it last made progress
    error = models.TextField(blank=True)
    run_after = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["person", "id"], name="job_of_person"),
            models.Index(fields=["person", "priority", "id"], name="job_in_line", condition=UNFINISHED),
            models.Index(fields=["priority", "run_after"], name="job_due", condition=UNFINISHED),
            models.Index(fields=["space", "id"], name="job_failed", condition=Q(status="failed")),
        ]
        constraints = Owned.Meta.constraints
