"""Masking the answer to a question for a secret, which may have come in an earlier request."""

from collections.abc import Sequence

from memories.language.secret_replies import asks_for_secret, possible_secrets
from memories.language.secrets import MASK
from memories.models import Message, Person
from memories.models.chat import SPOKEN_ROLES


def mask_replies(person: Person, messages: Sequence[Message]) -> None:
    """The messages are about to be stored. Those that follow a secret among them lose it too, as they may echo it."""
    latest: dict[int, Message] = {}
    told: dict[int, list[str]] = {}
    for message in sorted(messages, key=lambda message: message.at):
        conversation = message.conversation_id
        if message.role == Message.Role.USER and (secrets := possible_secrets(message.content)):
            before = latest.get(conversation) or _stored_before(person, message)
            if before and before.role == Message.Role.ASSISTANT and asks_for_secret(before.content):
                told[conversation] = sorted(secrets, key=len, reverse=True)
        for secret in told.get(conversation, ()):
            message.content = message.content.replace(secret, MASK)
        if message.role in SPOKEN_ROLES and message.content:
            latest[conversation] = message


def _stored_before(person: Person, message: Message) -> Message | None:
    turns = Message.objects.of(person).filter(conversation=message.conversation_id, role__in=SPOKEN_ROLES)
    return turns.filter(at__lte=message.at).exclude(content="").only("role", "content").order_by("at", "id").last()
