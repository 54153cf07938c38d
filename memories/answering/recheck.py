"""“Did you get that wrong?”: going back to the user's own words behind the last thing that was claimed."""

import re
from collections.abc import Sequence
from uuid import UUID

from memories.answering.questions import read_question
from memories.answering.rules import rule_on
from memories.answering.shelf import Shelf
from memories.answering.wording import join, say, speak
from memories.context.turns import recent_turns
from memories.index import open_memories
from memories.language import Language
from memories.language.concepts import read_concepts
from memories.language.folding import fold
from memories.models import Message, RecallEntry
from memories.recall import RecalledMemory, recall_memories
from memories.recall.query import abridge
from memories.recall.usage import usage
from memories.scope import person_scope

MOST_RECHECKED = 2
LOGGED = 5

_DOUBT = re.compile(
    r"""\byou\ (?:\w+\ ){0,2}(?:got|get|gotten|have|remember\w*)\ (?:(?:that|it|this|something)\ )?(?:wrong\w*|right
        |correct\w*|mixed\ up)
    |\b(?:are\ you|you)\ (?:\w+\ )?(?:sure|certain|mistaken|confused)(?:\ (?:about|of)\ (?:that|this|it))?
        |\bmis-?remember\w*
    |\b(?:that|this)(?:'s|\ is|\ seems|\ sounds|\ looks)\ (?:wrong|not\ (?:right|correct|what\ i\ said))
        |\bis\ that\ (?:really\ )?(?:right|correct)
    |\b(?:doesn't|does\ not)\ (?:sound|seem|look)\ right|\bdouble[-\ ]check(?:\ (?:that|it))?
        |\bcheck\ (?:that\ |it\ )?again|\bmake\ a\ mistake
    |\b(?:when|where)\ did\ i\ (?:ever\ )?(?:say|tell\ you)\ that|\bhow\ do\ you\ know(?:\ that)?
        |\bwhere\ did\ you\ get\ that|\bdid\ i\ really\ say(?:\ that)?
    |(?<!我)(?<!我是不是)(?:是不是|有没有|没)?(?:记|搞|弄)(?:错|混|岔)了?|你?确定[吗么]|你确定|真的[吗么]|不对吧
        |再?(?:核对|核实)一?下?|再(?:确认|查)一?下
    |我(?:什么时候|啥时候|有|真的?)(?:这么|这样)?说过|你怎么知道的?""",
    re.VERBOSE,
)


def doubts_last_answer(query: str) -> bool:
    return bool(_DOUBT.search(fold(abridge(query))))


def find_doubted(shelf: Shelf, *, alias: str) -> list[RecalledMemory]:
    """What the query itself names; otherwise what the last claim rested on, whether made here or by the assistant."""
    person, request = shelf.person, shelf.request
    rest = _DOUBT.sub(" ", fold(abridge(request.query)))
    if any(word.is_telling for word in read_concepts(rest)) and (named := _behind(shelf, rest)):
        return named
    turns = recent_turns(person, conversation=request.conversation, alias=alias)
    turns = [turn for turn in turns if not doubts_last_answer(turn.content)]
    logged = _last_logged(shelf)
    replied = turns and turns[-1].role == Message.Role.ASSISTANT
    if logged and not (replied and turns[-1].received_at > logged.at):
        return shelf.records(_in_force(shelf, [UUID(pk) for pk, _score in logged.results[:MOST_RECHECKED]]))
    for turn in reversed(turns[-2:]):
        if behind := _behind(shelf, turn.content):
            return behind
    return []


def show_sources(memories: Sequence[RecalledMemory], shelf: Shelf, language: Language) -> str:
    zone = shelf.request.asked_at.tzinfo
    lines = [say("rechecked", language)]
    for memory in memories:
        if memory.sources:
            source = memory.sources[-1]
            lines.append(say("quoted", language, source.at.astimezone(zone).date(), source.quote))
            lines.append(say("noted", language, speak([memory.content], language)))
        else:
            lines.append(say("stored", language, memory.stated_at.astimezone(zone).date(), memory.content))
    return join(lines, language)


def _behind(shelf: Shelf, words: str) -> list[RecalledMemory]:
    asking = shelf.asking(words)
    question = read_question(words, shelf.request.asked_at)
    if words.rstrip()[-1:] in "?？" and (ruling := rule_on(question, asking.evidence(), shelf.likeness)):
        return asking.records(ruling.memory_ids)[:MOST_RECHECKED]
    return recall_memories(person=shelf.person, request=asking.request, counts_as_use=False)[:1]


def _last_logged(shelf: Shelf) -> RecallEntry | None:
    usage.flush()
    entries = RecallEntry.objects.of(shelf.person).order_by("-at")
    if shelf.request.conversation is not None:
        entries = entries.filter(conversation=shelf.request.conversation)
    with person_scope(shelf.person):
        return next((entry for entry in entries[:LOGGED] if not doubts_last_answer(entry.query)), None)


def _in_force(shelf: Shelf, ids: Sequence[UUID]) -> list[UUID]:
    """Each memory, or what has taken its place since."""
    latest = []
    with open_memories(shelf.person) as index:
        for pk in ids:
            while (
                pk in index.successors
                and pk in index.positions
                and index.rows[index.positions[pk]].status == "superseded"
            ):
                pk = index.successors[pk]
            latest.append(pk)
    return latest
