"""How many tokens a text takes in a prompt, without loading any model's vocabulary."""

import math
import re

# Each match of a pattern costs its weight.
_WEIGHTS = [
    (re.compile(r"[A-Z]?[a-z]{1,7}|[A-Z]{1,2}"), 1.1),
    (re.compile(r"[bcdfghj-np-tv-xz]{4}"), 1.0),  # no language's word, so it falls apart into letters
    (re.compile(r"[0-9]"), 1.0),  # some vocabularies hold single digits only
    (re.compile(r"[!-/:-@\[-`{-~\x00-\x1f\x7f]| {2,4}| (?=[0-9])"), 1.0),
    (re.compile("[\u0080-\u07ff]"), 1.2),
    (re.compile("[\u3000-\u30ff\u4e00-\u9fff\uff00-\uff5e]"), 1.6),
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
