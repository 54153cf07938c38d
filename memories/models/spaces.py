"""A space is one chat product. These tables hold nothing that a user said."""

from functools import cached_property

from django.conf import settings
from django.db import models

from memories.space_settings import SpaceSettings


class Space(models.Model):
    name = models.SlugField(max_length=64, unique=True, allow_unicode=True)
    options = models.JSONField(default=dict, blank=True)  # the SpaceSettings that differ from their defaults
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def settings(self) -> SpaceSettings:
        return SpaceSettings.model_validate(self.options)


class Membership(models.Model):
    """An operator's role in a space. Superusers need none: they administer every space."""

    class Role(models.TextChoices):
        VIEWER = "viewer"
        CURATOR = "curator"

    operator = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    space = models.ForeignKey(Space, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["operator", "space"], name="one_role_in_a_space")]

    def __str__(self) -> str:
        return f"{self.role} of space {self.space_id}"


class Tally(models.Model):
    """How often something happened in an hour, such as `outcome:new`. It feeds the charts and the metrics."""

    space = models.ForeignKey(Space, models.CASCADE, db_index=False)
    hour = models.DateTimeField()
    name = models.CharField(max_length=80)
    count = models.BigIntegerField()

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [models.UniqueConstraint(fields=["space", "hour", "name"], name="one_tally_an_hour")]

    def __str__(self) -> str:
        return self.name
