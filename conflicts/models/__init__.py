from conflicts.models.erasures import ErasureRequest, Tombstone
from conflicts.models.jobs import Job
from conflicts.models.queues import OPERATOR, Conflict, Correction, Decision, Pending, PendingSource

__all__ = [
    "OPERATOR",
    "Conflict",
    "Correction",
    "Decision",
    "ErasureRequest",
    "Job",
    "Pending",
    "PendingSource",
    "Tombstone",
]
