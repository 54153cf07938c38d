"""Letting go of raw messages, while memories keep their quotes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import QuerySet, Value
from django.db.models.functions import Length, Repeat
from django.utils import timezone

from memories.among import among
from memories.language.blanking import BLANK, Range, restore_ranges, words_left
from memories.models import Conversation, Message, Person, Space, Span
from memories.models.people import owned_models
from memories.scope import space_scope
from memories.store import PersonGone, locked, raise_revision
from memories.vectors import embed_messages

BATCH_MESSAGES = 200  # for each hold of a user's lock


def expire_messages(space: Space) -> int:
    """Blank the messages said more than `message_days` ago, but for the words that something quotes. Count them."""
    if space.settings.message_days is None:
        return 0
    cutoff = timezone.now() - timedelta(days=space.settings.message_days)
    with space_scope([space]):
        due = _due(cutoff).filter(space=space).values("person")
        people = list(Person.objects.in_spaces([space]).filter(pk__in=due).select_related("space"))
    expired = 0
    for person in people:
        with suppress(PersonGone):
            while count := _expire_batch(person, cutoff):
                expired += count
    return expired


def rewrite_messages(person: Person, messages: Sequence[Message]) -> None:
    """Save blanked messages, with new vectors and summaries. The caller holds the lock and resets the caches."""
    rows = Message.objects.of(person)
    emptied = [message for message in messages if not words_left(message.content)]
    rows.filter(among("pk", [message.pk for message in emptied])).update(
        content=Repeat(Value(BLANK), Length("content")), vector=None, job_id=None
    )
    others = [message for message in messages if words_left(message.content)]
    left = [
        Message(role=message.role, content="" if message.job_id else words_left(message.content)) for message in others
    ]
    for message, vector in zip(others, embed_messages(left, model=person.embedding_model), strict=True):
        rows.filter(pk=message.pk).update(content=message.content, vector=vector)
    drop_summaries(person, {message.conversation_id for message in messages})


def drop_summaries(person: Person, conversation_ids: Iterable[int]) -> None:
    """They are written again, from the messages as those now are."""
    Conversation.objects.of(person).filter(pk__in=conversation_ids).update(summary="", summarised_turns=0)


def _due(cutoff: datetime) -> QuerySet[Message]:
    """Age counts from when it was said. An unread message waits for its job, so that nothing accepted is lost."""
    return Message.objects.across_users().filter(at__lt=cutoff, expired=False, job_id=None)


def _expire_batch(person: Person, cutoff: datetime) -> int:
    with locked(person) as current:
        messages = list(_due(cutoff).filter(person=person).defer("vector")[:BATCH_MESSAGES])
        if not messages:
            return 0
        quoted = _quoted_ranges(person, messages)
        for message in messages:
            message.content = restore_ranges(BLANK * len(message.content), message.content, quoted[message.pk])
        rewrite_messages(current, messages)
        Message.objects.of(person).filter(pk__in=[message.pk for message in messages]).update(expired=True)
        raise_revision(current, reset=True)
    return len(messages)


def _quoted_ranges(person: Person, messages: Sequence[Message]) -> dict[int, list[Range]]:
    ranges = defaultdict(list)
    for model in owned_models():
        if issubclass(model, Span):
            spans = model.objects.of(person).filter(message__in=messages)
            for message_id, start, end in spans.values_list("message_id", "start", "end"):
                ranges[message_id].append((start, end))
    return ranges
