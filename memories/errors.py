"""Refusals that every interface reports to its caller in the same words."""


class Refusal(Exception):
    """The request cannot be carried out. Nothing was changed."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class Invalid(Refusal):
    """The input is wrong."""


class TooLarge(Invalid):
    """The input is past a stated limit."""


class NotFound(Refusal):
    """There is no such thing for this caller, whether or not somebody else has one."""


class Clash(Refusal):
    """The request is sound, but what is stored rules it out."""


class Stale(Clash):
    """The item changed after the caller saw it."""
