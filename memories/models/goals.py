"""Goals have no table: `memories.goals` works them out from memories and messages. These rows add to that."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from memories.models.chat import Message
from memories.models.fields import GUARDED, new_id
from memories.models.guards import same_person
from memories.models.memories import Memory
from memories.models.people import Owned


class GoalCorrection(Owned):
    """An operator's word on the goal or tendency that rests on a memory or a question. It goes when that goes."""

    class Target(models.TextChoices):
        GOAL = "goal"
        TENDENCY = "tendency"

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    target = models.CharField(max_length=10, choices=Target)
    memory = models.ForeignKey(Memory, null=True, blank=True, related_name="+", **GUARDED)
    message = models.ForeignKey(Message, null=True, blank=True, related_name="+", **GUARDED)
    text = models.TextField(blank=True)  # the new wording; empty if it was removed
    # The rows of one act share their time. A wording holds only while all of them are there, since it may repeat any.
    at = models.DateTimeField(default=timezone.now)
    rows = models.PositiveIntegerField(default=1)

    class Meta:
        indexes = [
            models.Index(fields=["person", "memory"], name="goalcorrection_of_memory"),
            models.Index(fields=["person", "message"], name="goalcorrection_of_message"),
        ]
        constraints = [
            *Owned.Meta.constraints,
            same_person("memory"),
            same_person("message"),
            models.CheckConstraint(condition=Q(memory=None) ^ Q(message=None), name="goalcorrection_rests_on_one"),
        ]


class FollowUp(Owned):
    """A question that a hosted model expects about a goal, with the answer that it found in the memories."""

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    goal_id = models.UUIDField()
    question = models.TextField(blank=True)  # empty if the model offered none, so that it is not asked again
    answer = models.TextField(blank=True)  # empty if the memories hold none
    basis = ArrayField(models.UUIDField())  # the memories that the model saw: it holds while all of them do
    cited = ArrayField(models.UUIDField(), default=list, blank=True)

    class Meta:
        indexes = [models.Index(fields=["person", "goal_id"], name="followup_of_goal")]
        constraints = Owned.Meta.constraints
