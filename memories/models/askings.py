"""When the assistant was last told to ask about something, so that it does not ask in every turn."""

from django.db import models

from memories.models.fields import new_id
from memories.models.people import Owned


class Asking(Owned):
    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    item_id = models.UUIDField()  # of a pending item or a memory
    turn = models.BigIntegerField()  # a checksum that tells a repeated call from the next turn
    at = models.DateTimeField()

    class Meta:
        constraints = [
            *Owned.Meta.constraints,
            models.UniqueConstraint(fields=["person", "item_id"], name="one_asking_of_an_item"),
        ]
