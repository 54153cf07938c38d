from conflicts.models.jobs import Job
from conflicts.models.queues import OPERATOR, Conflict, Correction, Decision, Pending, PendingSource

__all__ = ["OPERATOR", "Conflict", "Correction", "Decision", "Job", "Pending", "PendingSource"]
