"""How a message is laid out, in any language: its lines and the items of its lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_LINE = re.compile(r"[^\r\n]+")
_MARKER = re.compile(
    r"(?:[-*+–—>]\s|[•·▪◦‣①-⑳]|#{1,6}\s|\d{1,2}(?:[.)]\s|[、）．]|\.(?=[^\x00-\x7f]))|[(（]\d{1,2}[)）]"
    r"|[A-Ha-h]\)\s|[一二三四五六七八九十]、)\s*(?:\[[ xX]\]\s*)?"
)


@dataclass(frozen=True, slots=True)
class Line:
    """The words `text[start:end]` of one line. `listed` says that a bullet or number stood before them."""

    start: int
    end: int
    listed: bool


def cut_lines(text: str) -> Iterator[Line]:
    """The lines that hold anything, without their list markers and outer spaces."""
    for match in _LINE.finditer(text):
        start = match.end() - len(match[0].lstrip())
        end = match.start() + len(match[0].rstrip())
        marker = _MARKER.match(text, start, end)
        if marker:
            start = marker.end()
        if start < end:
            yield Line(start, end, listed=marker is not None)


def listed_items(text: str) -> list[str]:
    return [text[line.start : line.end] for line in cut_lines(text) if line.listed]
