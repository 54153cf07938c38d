from django.db import models
from django.db.models import Q

from memories.models import Space


class ApiKey(models.Model):
    """Only the key's hash is stored. Keys are long and random, so a fast hash is enough."""

    space = models.ForeignKey(Space, models.CASCADE, related_name="keys")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    prefix = models.CharField(max_length=12, editable=False)  # lets a person tell keys apart
    can_curate = models.BooleanField(default=False)
    rate_limit = models.PositiveIntegerField(null=True, blank=True)  # requests a minute
    minute_began_at = models.DateTimeField(null=True, editable=False)  # these two are kept only under a rate limit
    minute_requests = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = "API key"
        constraints = [
            models.UniqueConstraint(fields=["space", "name"], condition=Q(revoked_at=None), name="one_live_key_a_name")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def actor(self) -> str:
        return f"key:{self.name}"
