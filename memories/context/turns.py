"""A conversation's turns, read from the database so that those which the worker has yet to read are there too."""

from django.db.models import QuerySet

from memories.language.blanking import BLANK
from memories.models import Conversation, Message, Person
from memories.models.chat import SPOKEN_ROLES
from memories.scope import person_scope

RECENT_TURNS = 10


def find_conversation(person: Person, *, name: str, alias: str) -> Conversation | None:
    """Merged ids may each have a conversation of this name; `alias` picks its own. The caller holds the scope."""
    named = Conversation.objects.of(person).filter(name=name)
    return max(named, key=lambda conversation: (conversation.alias == alias, conversation.pk), default=None)


def spoken_messages(person: Person, conversation_id: int) -> QuerySet[Message]:
    """What the user and the assistant said, oldest first. A summary covers the first of these."""
    spoken = Message.objects.of(person).filter(conversation=conversation_id, role__in=SPOKEN_ROLES, withheld=False)
    return spoken.filter(content__regex=rf"[^\s{BLANK}]").defer("vector", "digest").order_by("at", "id")


def recent_turns(person: Person, *, conversation: str | None, alias: str) -> list[Message]:
    """The last turns, oldest first. Where no conversation is named, those of the one last written to."""
    with person_scope(person):
        if conversation is None:
            pk = Message.objects.of(person).order_by("-id").values_list("conversation_id", flat=True).first()
        else:
            found = find_conversation(person, name=conversation, alias=alias)
            pk = found.pk if found else None
        return list(spoken_messages(person, pk).reverse()[:RECENT_TURNS])[::-1] if pk else []
