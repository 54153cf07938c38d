import re

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def scrub(text: str) -> str:
    """Replace what PostgreSQL cannot hold: a NUL, or half an emoji."""
    return _UNSTORABLE.sub("\ufffd", text)
