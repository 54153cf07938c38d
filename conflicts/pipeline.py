"""From stored messages to memories: extract, validate, admit."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from uuid import UUID

from django.db.models import Q

from conflicts.admission import admit
from conflicts.corrections import Corrections
from conflicts.proposals import Proposal, Quote
from conflicts.validation import validate
from conflicts.writing import write
from memories.embedding import encoder
from memories.engines.base import Engine, Example
from memories.engines.choice import engine_for
from memories.engines.local.judging import attribute_of
from memories.models import Conversation, Memory, Message, Person
from memories.models.chat import SPOKEN_ROLES
from memories.models.fields import Vector
from memories.scope import person_scope
from memories.statements import Passage, Statement
from memories.store import Changes
from memories.vectors import embed_messages

STRETCH_MESSAGES = 64
STRETCH_CHARACTERS = 60_000
EARLIER_TURNS = 10
RECENT_USER_TURNS = 3  # how far back "make that Thursday" can reach


def extract_statements(passage: Passage, engine: Engine, examples: Sequence[Example] = ()) -> list[Statement]:
    return validate(engine.extract(passage, examples), passage, engine)


def read_next_messages(person: Person, job_ids: Sequence[UUID], *, then: Callable[[], None]) -> None:
    """Read the next stretch of these jobs' messages. Their memories, and `then`, are saved in one transaction."""
    engine = engine_for(person.space)
    extracted: dict[Passage, list[Statement]] = {}  # a second attempt judges again, but need not extract again

    def plan(changes: Changes) -> None:
        with person_scope(person):
            messages = _next_stretch(person, job_ids)
            threads = list(_threads(person, messages))
        vectors = embed_messages(messages, model=changes.person.embedding_model)
        for message, vector in zip(messages, vectors, strict=True):
            changes.update(message, job_id=None, vector=vector)
        rejections = Corrections(changes.person, engine, kind="rejection")
        proposals = []
        for conversation, earlier, new in threads:
            passage = Passage(
                tuple(map(Message.as_turn, new)), tuple(map(Message.as_turn, earlier)), conversation.summary
            )
            if passage not in extracted:
                examples = rejections.near([message.vector for message in new if message.vector is not None])
                extracted[passage] = extract_statements(passage, engine, examples)
            proposals += _propose(changes.person, extracted[passage], earlier, new)
        proposals.sort(key=lambda proposal: (proposal.row.stated_at, proposal.quotes[0][:2]))
        admit(changes, proposals, engine=engine)
        changes.then.append(then)

    write(person, plan)


def _next_stretch(person: Person, job_ids: Sequence[UUID]) -> list[Message]:
    unread = Message.objects.of(person).filter(job_id__in=job_ids).order_by("job_id", "at", "id")
    messages = list(unread[:STRETCH_MESSAGES])
    before = accumulate((len(message.content) for message in messages), initial=0)
    return [message for message, size in zip(messages, before, strict=False) if size < STRETCH_CHARACTERS]


def _threads(
    person: Person, messages: Sequence[Message]
) -> Iterator[tuple[Conversation, list[Message], list[Message]]]:
    """Each conversation among the messages, with the turns that came before them. Only what was said aloud counts."""
    by_conversation = defaultdict(list)
    for message in sorted(messages, key=lambda message: (message.at, message.pk)):
        if message.role in SPOKEN_ROLES and message.content:
            by_conversation[message.conversation_id].append(message)
    for conversation in Conversation.objects.of(person).filter(pk__in=by_conversation):
        new = by_conversation[conversation.pk]
        before = Q(at__lt=new[0].at) | Q(at=new[0].at, id__lt=new[0].pk)
        turns = (
            Message.objects.of(person)
            .filter(before, conversation=conversation, role__in=SPOKEN_ROLES)
            .exclude(content="")
        )
        yield conversation, list(turns.defer("vector").order_by("-at", "-id")[:EARLIER_TURNS])[::-1], new


def _propose(
    person: Person, statements: Sequence[Statement], earlier: list[Message], new: list[Message]
) -> list[Proposal]:
    if not statements:
        return []
    user_turns = [message.pk for message in (*earlier, *new) if message.role == Message.Role.USER]
    vectors = encoder(person.embedding_model).encode([statement.content for statement in statements])
    proposals = []
    for statement, vector in zip(statements, vectors, strict=True):
        message = new[statement.turn]
        backwards = user_turns[user_turns.index(message.pk) :: -1][: RECENT_USER_TURNS + 1]
        proposals.append(
            Proposal(
                _draft(statement, message, vector),
                [Quote(message.pk, statement.start, statement.end, message.content)],
                doubt=statement.doubt,
                recent={message_id: apart for apart, message_id in enumerate(backwards)},
            )
        )
    return proposals


def _draft(statement: Statement, message: Message, vector: Vector) -> Memory:
    return Memory(
        content=statement.content,
        type=statement.type,
        importance=statement.importance,
        subject=statement.subject,
        action=statement.action,
        constraints=list(statement.constraints),
        attribute=attribute_of(statement.content),
        vector=vector,
        stated_at=message.at,
        last_stated_at=message.at if message.dated else None,
    )
