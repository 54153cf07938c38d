"""Which words stand for a row when it is embedded."""

from collections.abc import Sequence

from memories.embedding import encoder
from memories.models import Message
from memories.models.chat import SPOKEN_ROLES
from memories.models.fields import Vector


def embed_messages(messages: Sequence[Message], *, model: str) -> list[Vector | None]:
    """A vector for each message that can be searched."""
    searched = [message.role in SPOKEN_ROLES and bool(message.content.strip()) for message in messages]
    texts = [message.content for message, wanted in zip(messages, searched, strict=True) if wanted]
    vectors = iter(encoder(model).encode(texts) if texts else ())
    return [next(vectors) if wanted else None for wanted in searched]
