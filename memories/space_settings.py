"""What an administrator can set for one space."""

from typing import Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import BaseModel, ConfigDict, Field, field_validator


class SpaceSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    time_zone: str = "UTC"  # for messages whose time has no offset
    engine: Literal["", "local", "claude", "openai"] = ""  # empty: the service's
    share_corrections: bool = False  # whether a hosted prompt may show corrections made for other users
    pending_days: int = Field(30, ge=1, le=3650)  # until an unanswered pending item expires
    message_days: int | None = Field(None, ge=1, le=36500)  # how long raw messages are kept; None is for ever
    recall_log_days: int = Field(7, ge=0, le=3650)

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
