"""Favouring the topic that a user keeps referring back to.

It is read from the stored turns each time, so every process agrees and an erasure leaves nothing behind.
"""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice

import numpy as np

from memories.index import MemoryIndex, MessageIndex
from memories.index.arrays import Positions, Scores
from memories.index.messages import NONE
from memories.language.looking_back import looks_back
from memories.recall.query import Query, abridge

TURNS_RUNNING = 3
FOCUS_SECONDS = 300
FOCUS_WEIGHT = 3
LATEST_TURNS = 30  # how far back the end of a run is looked for
ON_TOPIC = 0.6  # of the closeness of the candidate that is closest to the topic


def focus_weights(
    memories: MemoryIndex,
    messages: MessageIndex,
    positions: Positions,
    *,
    query: Query,
    conversation: str | None,
    at: datetime,
) -> Scores:
    """FOCUS_WEIGHT for each of these memories that is on the topic in focus, and 1 for the others."""
    weights = np.ones(len(positions), np.float32)
    if len(positions) and (topic := _topic(messages, query, conversation, at.timestamp())) is not None:
        closeness = query.scale.apply((memories.vectors.take(positions) @ topic.T).mean(axis=1))
        weights[closeness >= ON_TOPIC * max(closeness.max(), 1 / 2)] = FOCUS_WEIGHT
    return weights


def _topic(messages: MessageIndex, query: Query, conversation: str | None, now: float) -> Scores | None:
    """The vectors of the latest run of turns that refer back, if it ended in the last few minutes."""
    said = messages.said.values
    recent = np.flatnonzero(messages.by_user.values & (said <= now) & (said >= now - FOCUS_SECONDS))
    if conversation is not None:
        recent = recent[messages.within(conversation)[recent]]
    if not len(recent):
        return None
    turns = list(islice(_user_turns(messages, recent[np.lexsort((recent, said[recent]))[-1]]), LATEST_TURNS))
    # The query is the newest turn, whether or not it has been posted yet.
    unposted = looks_back(query.text) and query.text != abridge(messages.rows[turns[0]].content)
    run: list[int] = []
    for turn in turns:
        if not run and said[turn] < now - FOCUS_SECONDS:
            break
        if looks_back(abridge(messages.rows[turn].content)):
            run.append(turn)
        else:
            run, unposted = [], False
        if len(run) + unposted == TURNS_RUNNING:
            return np.array([*messages.vectors.take(np.array(run)), *[query.vector] * unposted])
    return None


def _user_turns(messages: MessageIndex, position: int) -> Iterator[int]:
    """From this one backwards through its conversation."""
    while position != NONE:
        if messages.by_user.values[position]:
            yield position
        position = messages.previous[position]
