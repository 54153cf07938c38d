from django.conf import settings

from memsite.runtime.errors import StartupError


def require_engine() -> None:
    """Refuse to start with an engine under which every job would fail."""
    if settings.MEMSITE_ENGINE == "local":
        return
    from memories.engines.choice import ENGINE_NAMES  # the engines are heavy, and the supervisor runs none
    from memories.engines.hosted import HostedConfig

    if settings.MEMSITE_ENGINE not in ENGINE_NAMES:
        raise StartupError(f"MEMSITE_ENGINE is one of {', '.join(ENGINE_NAMES)}, not {settings.MEMSITE_ENGINE!r}.")
    HostedConfig.from_environment(settings.MEMSITE_ENGINE)
