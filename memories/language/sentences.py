"""Cutting a text into sentences, in any language."""

import re

_END = re.compile(r"(?<=[。？！])|(?<=[.?!])(?<!\b[A-Z][rs]\.)(?<!\bMrs\.)(?<![ap]\.m\.)(?<!\b\d\.)\s|[\r\n]")


def sentences(text: str) -> list[str]:
    """Each with its closing mark, and with single spaces."""
    return [sentence for part in _END.split(text) if (sentence := " ".join(part.split()))]
