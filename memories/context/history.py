"""Working memory: a conversation as a message list that fits its share of the window."""

from collections.abc import Iterator, Sequence

import numpy as np
from django.db.models import QuerySet

from memories.context.block import Block
from memories.context.records import HistoryMessage
from memories.context.turns import find_conversation, spoken_messages
from memories.engines.local.summarising import extend_summary
from memories.index import MemoryIndex, MessageIndex, open_indexes
from memories.index.arrays import best_first
from memories.index.memories import STATUSES, TYPES
from memories.language import Language
from memories.language.sentences import sentences
from memories.language.terms import terms
from memories.language.tokens import estimate_tokens
from memories.models import Conversation, Message, Person
from memories.recall import RecallRequest
from memories.recall.query import Query, abridge, read_query
from memories.recall.relevance import message_relevance
from memories.scope import person_scope

MESSAGE_TOKENS = 4  # the frame that a model's API puts around each message
MOST_NOTE_TOKENS = 2000
FIRST_PAGE = 64
UNSUMMARISED_TURNS = 30  # the most that are summarised on the spot, where the worker's summary stops short
RELEVANT_STATEMENTS = 3
LONGEST_STATEMENT = 300


def fit_history(
    *, person: Person, request: RecallRequest, alias: str, budget: int, language: Language
) -> list[HistoryMessage]:
    """Recent turns whole, led by one message with the notes on the older ones if not all fit."""
    with person_scope(person):
        conversation = find_conversation(person, name=request.conversation or "", alias=alias)
        if conversation is None:
            return []
        spoken = spoken_messages(person, conversation.pk)
        latest, costs = _latest(spoken, budget)
        if sum(costs) <= budget:
            return [HistoryMessage.of(message) for message in reversed(latest)]
        room = max(budget - min(budget // 3, MOST_NOTE_TOKENS), min(costs[0], budget))
        kept = max(int(np.searchsorted(np.cumsum(costs), room, side="right")), 1)
        older = spoken.count() - kept
        first = min(max(conversation.summarised_turns, older - UNSUMMARISED_TURNS), older)
        unsummarised = list(spoken[first:older])
    recent = latest[kept - 1 :: -1]
    if costs[0] > budget:
        return _shortened(recent[0], budget)
    notes = Block(budget=budget - sum(costs[:kept]) - MESSAGE_TOKENS, language=language, heading="earlier")
    _take_notes(notes, person, conversation, request, unsummarised=unsummarised, recent=recent)
    # As the user's, since not every API takes a system message here; as a block, so that it is not learned again.
    opening = [HistoryMessage(role="user", content=notes.text)] if notes.text else []
    return opening + [HistoryMessage.of(message) for message in recent]


def _latest(spoken: QuerySet[Message], budget: int) -> tuple[list[Message], list[int]]:
    """Newest first, each with its tokens, up to the first that is over the budget."""
    messages, costs = [], []
    for message in _backwards(spoken):
        messages.append(message)
        costs.append(_cost(message.content))
        budget -= costs[-1]
        if budget < 0:
            break
    return messages, costs


def _backwards(spoken: QuerySet[Message]) -> Iterator[Message]:
    start, end = 0, FIRST_PAGE
    while True:
        page = list(spoken.reverse()[start:end])
        yield from page
        if len(page) < end - start:
            return
        start, end = end, 2 * end


def _cost(content: str) -> int:
    return estimate_tokens(content) + MESSAGE_TOKENS


def _shortened(message: Message, budget: int) -> list[HistoryMessage]:
    """A last turn that is over the budget all by itself loses its middle."""
    half = len(message.content) // 2
    while half:
        content = f"{message.content[:half]} […] {message.content[-half:]}"
        if (cost := _cost(content)) <= budget:
            return [HistoryMessage.of(message, content=content)]
        half = int(half * min(budget / cost, 0.95))
    return []


def _take_notes(
    notes: Block,
    person: Person,
    conversation: Conversation,
    request: RecallRequest,
    *,
    unsummarised: Sequence[Message],
    recent: Sequence[Message],
) -> None:
    with open_indexes(person) as (memories, messages):
        query = read_query(request, model=messages.model)
        finished = _finished_quotes(memories, messages, conversation, today=request.asked_at.toordinal())
        relevant = _relevant_statements(messages, conversation, query, before=recent[0], finished=finished)
    spot_summary = extend_summary("", [message.as_turn() for message in unsummarised])
    told = "\n".join([*relevant, *(message.content for message in recent)])
    summary = [
        line
        for line in dict.fromkeys([*sentences(conversation.summary), *sentences(spot_summary)])
        if line.split(": ", 1)[-1] not in told and not any(quote in line for quote in finished)
    ]
    notes.add_chosen(summary + relevant, by_worth=relevant + summary[::-1])


def _finished_quotes(memories: MemoryIndex, messages: MessageIndex, conversation: Conversation, today: int) -> set[str]:
    """The words of this conversation that no longer hold: what was superseded, and states whose date has passed."""
    last_day = memories.last_day.values
    past = (memories.type.values == TYPES["state"]) & (last_day > 0) & (last_day < today)
    finished = past | (memories.status.values == STATUSES["superseded"])
    quotes: dict[bool, set[str]] = {True: set(), False: set()}
    for position, citations in memories.citations.items():
        for message_id, start, end in citations:
            at = messages.positions.get(message_id)
            if at is not None and messages.rows[at].conversation_id == conversation.pk:
                quotes[bool(finished[position])].add(" ".join(messages.rows[at].content[start:end].split()))
    return quotes[True] - quotes[False]  # an edited or split memory's words go on in its successors


def _relevant_statements(
    messages: MessageIndex, conversation: Conversation, query: Query, *, before: Message, finished: set[str]
) -> list[str]:
    if query.small_talk:
        return []
    allowed = messages.within(conversation.name) & messages.by_user.values
    allowed &= messages.said.values <= before.at.timestamp()
    for position in np.flatnonzero(allowed).tolist():
        row = messages.rows[position]
        allowed[position] = row.conversation_id == conversation.pk and (row.at, row.id) < (before.at, before.pk)
    scores = np.where(allowed, message_relevance(messages, query, allowed).total, -np.inf)
    statements: dict[str, None] = {}
    for position in best_first(scores, 4 * RELEVANT_STATEMENTS).tolist():
        row = messages.rows[position]
        if allowed[position] and (said := _statement(row.content, query, finished)):
            statements[f"{row.name or row.role}: {said}"] = None
    return list(statements)[:RELEVANT_STATEMENTS]


def _statement(content: str, query: Query, finished: set[str]) -> str:
    """What a message states and still holds; of a long one, the sentence nearest to the query."""
    said = [
        sentence
        for sentence in sentences(abridge(content))
        if sentence[-1] not in "?？" and not any(quote in sentence for quote in finished)
    ]
    if sum(map(len, said)) <= LONGEST_STATEMENT:
        return " ".join(said)
    return max(said, key=lambda sentence: len(query.wordings[0].keys() & terms(sentence)))
