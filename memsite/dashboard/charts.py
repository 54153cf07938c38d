"""The geometry of a bar chart, in percent of its box, so that it fits any width while its text keeps its size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil
from typing import NamedTuple

TOP, BOTTOM, LEFT = 4.0, 88.0, 8.0  # the rest of the box holds the axes' labels
MOST_LABELS = 6


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    series: int
    title: str


@dataclass
class Chart:
    bars: list[Bar]
    labels: list[tuple[float, str]]  # along the bottom
    rules: list[tuple[float, str]]  # across, each with its value
    legend: list[tuple[str, int]]  # each series with its total


def stacked_bars(columns: Sequence[str], series: Mapping[str, Sequence[int]]) -> Chart | None:
    """Each series has a value for each column. None if there is nothing to draw."""
    tallest = max(map(sum, zip(*series.values(), strict=True)), default=0)
    if not tallest:
        return None
    half = next(step for power in count() for digit in (1, 2, 3, 5) if 2 * (step := digit * 10**power) >= tallest)
    unit, pitch = (BOTTOM - TOP) / (2 * half), (100 - LEFT) / len(columns)
    bars = []
    for place, column in enumerate(columns):
        x, y = LEFT + (place + 0.15) * pitch, BOTTOM
        for number, (name, values) in enumerate(series.items()):
            if value := values[place]:
                y -= value * unit
                bars.append(Bar(x, y, 0.7 * pitch, value * unit, number, f"{column} · {name}: {value:,}"))
    stride = 1 if len(columns) <= 10 and max(map(len, columns)) < 5 else ceil(len(columns) / MOST_LABELS)
    return Chart(
        bars=bars,
        labels=[(LEFT + (place + 0.5) * pitch, columns[place]) for place in range(len(columns) - 1, -1, -stride)],
        rules=[(BOTTOM - value * unit, _short(value)) for value in (0, half, 2 * half)],
        legend=[(name, sum(values)) for name, values in series.items()],
    )


def _short(value: int) -> str:
    return f"{value / 1e6:g}M" if value >= 1e6 else f"{value / 1e3:g}k" if value >= 1e3 else str(value)
