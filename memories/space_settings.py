"""What an administrator can set for one space."""

from typing import Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import BaseModel, ConfigDict, Field, field_validator

from memories.context.settings import ContextSettings

RANKING_PRESETS = {
    "default": {"relevance_weight": 0.96, "recency_weight": 0.02, "importance_weight": 0.02},
    "classic": {"relevance_weight": 0.6, "recency_weight": 0.3, "importance_weight": 0.1},
}


class SpaceSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    time_zone: str = "UTC"  # for messages whose time has no offset
    engine: Literal["", "local", "claude", "openai"] = ""  # empty: the service's
    share_corrections: bool = False  # whether a hosted prompt may show corrections made for other users
    pending_days: int = Field(30, ge=1, le=3650)  # until an unanswered pending item expires
    message_days: int | None = Field(None, ge=1, le=36500)  # how long raw messages are kept; None is for ever
    recall_log_days: int = Field(7, ge=0, le=3650)  # 0 keeps no log

    # A memory's score is the weighted sum of three parts, each from 0 to 1. RANKING_PRESETS names two choices.
    relevance_weight: float = Field(0.96, gt=0, le=1)
    recency_weight: float = Field(0.02, ge=0, le=1)
    importance_weight: float = Field(0.02, ge=0, le=1)

    demote_days: int = Field(30, ge=1, le=36500)  # without being stored, repeated or recalled
    archive_days: int = Field(60, ge=1, le=36500)  # more, until it is archived
    lasting_importance: float = Field(0.8, ge=0, le=1)  # from here up a memory is exempt, as a pinned one is
    short_life_hours: int | None = Field(None, ge=1, le=876000)  # if set, memories are archived this soon, used or not

    context: ContextSettings = ContextSettings()

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (ZoneInfoNotFoundError, OSError) as error:
            raise ValueError("not an IANA time zone such as Asia/Shanghai") from error
        return name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)
