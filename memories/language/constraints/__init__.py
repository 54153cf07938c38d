"""Dates, times, amounts, places and quantities in English and Chinese."""

import re
from datetime import date, datetime, timedelta
from decimal import Decimal

from memories.language.constraints.numerals import find_numbers
from memories.language.folding import fold
from memories.statements import Constraint

_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1, "昨天": -1, "今天": 0, "明天": 1, "后天": 2}
_DAY = re.compile("|".join(_DAYS))


def read_constraints(text: str, at: datetime) -> list[Constraint]:
    return [
        {"kind": "date", "text": day, "value": str(at.date() + timedelta(_DAYS[day]))} for day in _DAY.findall(text)
    ]


def pin_dates(text: str, at: datetime) -> str:
    def pinned(match: re.Match[str]) -> str:
        day = at.date() + timedelta(_DAYS[match[0]])
        return f"on {day}" if match[0].isascii() else f"{day.year}年{day.month}月{day.day}日"

    return _DAY.sub(pinned, text)


def read_period(text: str, at: datetime) -> tuple[date, date] | None:
    days = [date.fromisoformat(found["value"]) for found in read_constraints(text, at)]
    return (min(days), max(days)) if days else None


def numbers_in(text: str) -> set[Decimal]:
    return {value for _, _, values in find_numbers(fold(text)) for value in values}


def mask_values(text: str) -> str:
    for start, end, _ in reversed(list(find_numbers(fold(text)))):
        text = f"{text[:start]}<number>{text[end:]}"
    return text
