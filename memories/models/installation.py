from django.db import models
from django.db.models import Q


class Installation(models.Model):
    """The one row that says what every process on this database must agree on."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    embedding_model = models.CharField(max_length=200)  # for new users; `reembed` brings the others to it
    digest_key_fingerprint = models.CharField(max_length=64)
    secret_key_fingerprint = models.CharField(max_length=64)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_installation")]

    def __str__(self) -> str:
        return "installation"
