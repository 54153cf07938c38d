from django.db import models


class Heartbeat(models.Model):
    """When a worker process last showed that it is well."""

    worker = models.TextField(primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.worker
