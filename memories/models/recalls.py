"""What was recalled, and for which query."""

from django.db import models

from memories.models.people import MAX_NAME_CHARACTERS, Owned


class RecallEntry(Owned):
    at = models.DateTimeField()
    conversation = models.CharField(max_length=MAX_NAME_CHARACTERS, blank=True)  # the caller's id
    query = models.TextField(blank=True)  # secrets are masked, and the middle of a long one is left out
    results = models.JSONField(default=list, blank=True)  # [memory id, score] pairs, best first
    milliseconds = models.FloatField()

    class Meta:
        verbose_name_plural = "recall log"
        indexes = [
            models.Index(fields=["person", "id"], name="recall_of_person"),
            models.Index(fields=["space", "at"], name="recall_of_space"),
        ]
        constraints = Owned.Meta.constraints
