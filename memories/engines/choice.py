"""Which engine works for a space. A hosted one is used only where it was chosen by name."""

from functools import cache, partial

from django.conf import settings

from memories.engines.base import Engine
from memories.engines.hosted import HostedConfig, Usage, hosted_engine
from memories.engines.local import LocalEngine
from memories.models import Space
from memories.tallies import add_tallies

ENGINE_NAMES = ("local", "claude", "openai")


def engine_name(space: Space) -> str:
    return space.settings.engine or settings.MEMSITE_ENGINE


def engine_for(space: Space, *, name: str = "") -> Engine:
    """The space's engine, or the one named. Its calls and tokens are counted for the space."""
    name = name or engine_name(space)
    if name == "local":
        return _local_engine()
    return hosted_engine(HostedConfig.from_environment(name), partial(_count_usage, space.pk, name))


@cache
def _local_engine() -> Engine:
    return LocalEngine()


def _count_usage(space_id: int, engine: str, usage: Usage) -> None:
    counts = {
        f"calls:{engine}:{usage.task}": 1,
        f"tokens:{engine}:input": usage.input_tokens,
        f"tokens:{engine}:output": usage.output_tokens,
        f"tokens:{engine}:cached": usage.cached_tokens,
    }
    add_tallies(space_id, counts)
