"""A hosted model's answer, checked against the memories that it cites."""

from collections.abc import Sequence

from memories.engines.base import Engine, Reply
from memories.language.constraints import numbers_in


def ask_model(engine: Engine, question: str, memories: Sequence[str]) -> Reply | None:
    reply = engine.answer(question, memories)
    if reply is None:
        return None
    known = numbers_in("\n".join(memories[position] for position in reply.cited))
    return reply if numbers_in(reply.text) <= known else None
