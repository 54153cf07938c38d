"""What the pipeline would make of some messages, with nothing stored."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _
from pydantic import Field

from conflicts.erasure.withholding import without_requests
from conflicts.intake import Incoming, draft_messages
from conflicts.validation import validate
from memories.engines.choice import engine_for
from memories.errors import TooLarge
from memories.language.constraints import read_constraints
from memories.models import Message, Space
from memories.models.chat import SPOKEN_ROLES
from memories.records import Record
from memories.statements import Constraint, MemoryType, Passage, Statement

MAX_PREVIEW_CHARACTERS = 200_000  # the caller waits, and a web process does the work


class StatementRecord(Record):
    content: str
    type: MemoryType
    importance: float
    subject: str
    action: str
    constraints: list[Constraint]
    message: int = Field(description="The position in the request of the message that it quotes.")
    quote: str
    pending: bool = Field(description="Whether it would wait for confirmation.")
    reason: str | None
    question: str | None


class Preview(Record):
    statements: list[StatementRecord]
    constraints: list[Constraint]


def preview_messages(*, space: Space, messages: Sequence[Incoming]) -> Preview:
    if sum(len(message.content) for message in messages) > MAX_PREVIEW_CHARACTERS:
        most = f"{MAX_PREVIEW_CHARACTERS:,}"
        raise TooLarge(_("A preview reads at most %(most)s characters.") % {"most": most}, field="messages")
    drafts = [message for _incoming, message in draft_messages(messages, space)]
    conversations = defaultdict(list)
    for position in sorted(range(len(drafts)), key=lambda position: drafts[position].at):
        if drafts[position].role in SPOKEN_ROLES and drafts[position].content:
            conversations[messages[position].conversation].append(position)
    engine = engine_for(space)
    statements = []
    for positions in conversations.values():
        passage = Passage([drafts[position].as_turn() for position in positions])
        for statement in validate(without_requests(engine.extract(passage), passage), passage, engine):
            statements.append(_record(statement, positions[statement.turn], drafts[positions[statement.turn]]))
    said = [message for message in drafts if message.role == Message.Role.USER]
    constraints = [found for message in said for found in read_constraints(message.content, message.local_at)]
    return Preview(statements=statements, constraints=constraints)


def _record(statement: Statement, position: int, message: Message) -> StatementRecord:
    doubt = statement.doubt
    return StatementRecord.of(
        statement,
        message=position,
        quote=message.content[statement.start : statement.end],
        pending=bool(doubt),
        reason=doubt and doubt.reason,
        question=doubt and doubt.question,
    )
