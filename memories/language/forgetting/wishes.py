"""What the languages have in common."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

Reach = Literal["topic", "last", "conversation", "everything"]

LONGEST_SENTENCE = 400

_SENTENCE = re.compile(r"(?:[^\n\r.;!?。]|(?<=\w)\.(?=\w))+")
_QUOTED = re.compile(r'"[^"\n]{1,300}"|“[^”\n]{1,300}”|「[^」\n]{1,300}」|《[^》\n]{1,100}》|`[^`\n]{1,300}`')


class Wish(NamedTuple):
    """The words `text[start:end]` ask to forget something; with the reach "topic", `text[topic_start:topic_end]`."""

    start: int
    end: int
    reach: Reach
    topic_start: int = 0
    topic_end: int = 0


def sentences_with(verb: re.Pattern[str], folded: str) -> Iterator[re.Match[str]]:
    """The sentences that have the verb outside quotation marks."""
    if verb.search(folded):
        for sentence in _SENTENCE.finditer(folded):
            if len(sentence[0]) <= LONGEST_SENTENCE and verb.search(_QUOTED.sub("", sentence[0])):
                yield sentence
