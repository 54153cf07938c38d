"""Putting jobs in line, and waking the workers."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from django_q.tasks import async_task

from conflicts.models import Job
from memories.audit import audit_person
from memories.engines.choice import engine_name
from memories.errors import Clash
from memories.models import Person
from memories.scope import person_scope
from memories.store import get_row

# A hosted engine is paid by the call, so it waits for a burst of messages to end, though not for ever.
BURST_PAUSE = timedelta(seconds=1.5)
LONGEST_BURST = timedelta(seconds=10)


def enqueue_job(person: Person, *, priority: Job.Priority = Job.Priority.LIVE) -> Job:
    """The caller holds the user's scope, and stores the job's messages in the same transaction."""
    job = Job(person=person, space=person.space, priority=priority)
    if priority == Job.Priority.LIVE and engine_name(person.space) != "local":
        job.run_after += BURST_PAUSE
        burst = Job.objects.of(person).filter(status=Job.Status.QUEUED, priority=priority, attempts=0)
        burst.filter(created_at__gt=job.created_at - LONGEST_BURST).update(run_after=job.run_after)
    job.save()
    wake_worker()
    return job


def retry_job(*, person: Person, job_id: UUID, actor: str) -> Job:
    with person_scope(person):
        get_row(Job, person, job_id)
        failed = Job.objects.of(person).filter(pk=job_id, status=Job.Status.FAILED)
        if not failed.update(
            status=Job.Status.QUEUED, attempts=0, error="", run_after=timezone.now(), finished_at=None
        ):
            raise Clash(_("Only a failed job can be run again."))
        audit_person(person=person, actor=actor, action="retry_job", targets=[job_id])
        wake_worker()
        return get_row(Job, person, job_id)


def wake_worker() -> None:
    async_task("conflicts.tasks.work")
