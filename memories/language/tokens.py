"""How many tokens a text takes in a prompt, without loading any model's vocabulary."""

import math
import re

# The 3,755 characters of GB 2312's first level, which vocabularies hold whole or in two pieces.
_COMMON_HAN = "".join(
    bytes([row, cell]).decode("gb2312", "ignore") for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF)
)

# Each match of a pattern costs its weight.
_WEIGHTS = [
    (re.compile(r"[A-Z]?[a-z]{1,7}|[A-Z]{1,2}"), 1.1),
    (re.compile(r"[bcdfghj-np-tv-xz]{4}|[qxzQXZ]|[a-z]{11}"), 1.3),  # signs of a rare word, which falls apart
    (re.compile(r"[0-9]"), 1.0),  # some vocabularies hold single digits only
    (re.compile(r"[!-/:-@\[-`{-~\x00-\x1f\x7f]| {2,4}| (?=[0-9])"), 1.0),
    (re.compile("[\u0080-\u07ff]"), 1.2),
    (re.compile("[\u3000-\u30ff\u4e00-\u9fff\uff00-\uff5e]"), 1.6),
    (re.compile(f"[\u4e00-\u9fff](?<![{_COMMON_HAN}])"), 1.3),
    (re.compile("[\u0800-\u2fff\u3100-\u4dff\ua000-\ufeff\uff5f-\uffff]"), 2.5),
    (re.compile("[\U00010000-\U0010ffff]"), 3.5),
]
_ASCII_WEIGHTS = _WEIGHTS[:4]


def estimate_tokens(text: str) -> int:
    """An estimate that errs high, so that a block cut to a budget fits it."""
    if not text:
        return 0
    weights = _ASCII_WEIGHTS if text.isascii() else _WEIGHTS
    return 1 + math.ceil(sum(weight * len(pattern.findall(text)) for pattern, weight in weights))
