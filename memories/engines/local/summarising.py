"""A running summary made of whole sentences as they were said, so that no negation or number is reworded away."""

import re
from collections.abc import Iterator, Sequence

from memories.engines.local.importance import concerns_safety
from memories.engines.local.own_words import own_words
from memories.engines.local.role_play import is_in_role, play_after, split_note
from memories.language.readers import reader_for
from memories.language.terms import terms
from memories.statements import Turn

MAX_SUMMARY_CHARACTERS = 1200
_LONGEST_SENTENCE = 300
_NEWEST_BONUS = 2.0
_SENTENCE = re.compile(r"(?:[^.!?。！？\r\n]|\.(?=\w))+[.!?。！？]?")


def extend_summary(summary: str, turns: Sequence[Turn]) -> str:
    """Add the users' new sentences, one a line, then drop the least useful lines until the rest fit."""
    summary, play = split_note(summary)
    lines = summary.splitlines()
    for position, turn in enumerate(turns):
        if turn.role == "user":
            said = own_words(turn.text, turns[max(position - 2, 0) : position], playing=is_in_role(turn, play))
            lines += _telling_lines(said, turn.name)
            play = play_after([turn], play)
    lines = list(dict.fromkeys(reversed(lines)))[::-1]  # a repeat counts from when it was last said
    notes = [play.note] if play else []
    return "\n".join(_most_useful(lines, room=MAX_SUMMARY_CHARACTERS - len("".join(notes))) + notes)


def _telling_lines(text: str, speaker: str) -> Iterator[str]:
    for match in _SENTENCE.finditer(text):
        sentence = " ".join(match[0].split())
        if len(sentence) <= _LONGEST_SENTENCE and _usefulness(sentence) >= 1:
            yield f"{' '.join(speaker.split()) or 'user'}: {sentence}"


def _most_useful(lines: list[str], *, room: int) -> list[str]:
    def worth(position: int) -> float:
        return _usefulness(lines[position]) + _NEWEST_BONUS * position / len(lines)

    if sum(len(line) + 1 for line in lines) <= room:
        return lines
    kept = []
    for position in sorted(range(len(lines)), key=worth, reverse=True):
        if len(lines[position]) < room:
            kept.append(position)
            room -= len(lines[position]) + 1
    return [lines[position] for position in sorted(kept)]


def _usefulness(sentence: str) -> float:
    count = len(set(terms(sentence)))
    if not count:
        return 0
    reader = reader_for(sentence)
    return (
        min(count, 6) / 4
        + 0.75 * reader.is_first_person(sentence)
        + 0.75 * reader.is_negated(sentence)
        + any(character.isdigit() for character in sentence)
        + 3 * concerns_safety(sentence)
        - 0.5 * sentence.endswith(("?", "？"))
    )
