"""A space's settings for the prompt."""

from typing import Literal, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, model_validator

Placement = Literal["system", "end"]


class Profile(BaseModel):
    """How memories are given to every model whose name holds `match`."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    match: str = Field(min_length=1, max_length=100)
    limit: int = Field(default=5, ge=1, le=200)
    placement: Placement = "system"


class ContextSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    profiles: tuple[Profile, ...] = (Profile(match="claude"), Profile(match="gpt", limit=1, placement="end"))

    # Percentages of a model's window.
    system_share: int = Field(default=5, ge=0, le=100)
    tools_share: int = Field(default=15, ge=0, le=100)
    memory_share: int = Field(default=20, ge=1, le=100)
    live_share: int = Field(default=60, ge=1, le=100)

    prepare_follow_ups: bool = False  # with a hosted engine, for each new goal

    @model_validator(mode="after")
    def _shares_fit(self) -> Self:
        if self.system_share + self.tools_share + self.memory_share + self.live_share > 100:
            raise ValueError(_("The shares of the window add up to more than the whole."))
        return self

    def profile_for(self, model: str) -> Profile:
        """The profile with the longest match, so that "gpt-5" can stand beside "gpt"."""
        matching = [profile for profile in self.profiles if profile.match.lower() in model.lower()]
        return max(matching, key=lambda profile: len(profile.match), default=Profile(match="*"))
