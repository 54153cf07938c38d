"""Cutting a compound memory into single facts."""

from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from conflicts.admission import admit
from conflicts.corrections import Corrections, keep_correction
from conflicts.decisions import decide
from conflicts.editing import current_memory
from conflicts.models import Decision
from conflicts.proposals import Proposal, Quote, clean_wording, draft_successor, load_entries
from memories.engines.base import Example
from memories.engines.choice import engine_for
from memories.errors import Invalid, Stale
from memories.language.readers import reader_for
from memories.language.terms import terms
from memories.models import Link, Memory, Person
from memories.scope import person_scope
from memories.statements import Turn
from memories.store import Changes, get_row
from memories.succession import supersede

MAX_PARTS = 50


def suggest_parts(*, person: Person, memory_id: UUID, engine_name: str = "") -> list[str]:
    """By the space's engine, or the one named."""
    memory = get_row(Memory, person, memory_id)
    engine = engine_for(person.space, name=engine_name)
    return engine.split(memory.content, Corrections(person, engine, kind="split").near([memory.vector]))


def split_memory(
    *, person: Person, memory_id: UUID, parts: Sequence[str], actor: str, seen_as_compound: bool = False
) -> tuple[Decision, list[Memory]]:
    """The parts inherit the sources and go through the gate."""
    sentences = list(dict.fromkeys(clean_wording(part, field="parts") for part in parts[: MAX_PARTS + 1]))
    if len(sentences) < 2 or len(parts) > MAX_PARTS:
        raise Invalid(_("A split needs 2 to %(most)d different parts.") % {"most": MAX_PARTS}, field="parts")

    def plan(changes: Changes, decision: Decision) -> list[Memory]:
        whole = current_memory(person, memory_id)
        if seen_as_compound and not whole.compound:
            raise Stale(_("A colleague has just decided that this is one fact."))
        with person_scope(person):
            (entry,) = load_entries([whole])
        proposals = [
            Proposal(
                draft_successor(changes.person, sentence, whole, decided_at=whole.decided_at),
                [_narrow(quote, sentence, sentences, whole) for quote in entry.quotes],
            )
            for sentence in sentences
        ]
        admissions = admit(changes, proposals, engine=engine_for(person.space), ignored=[whole.pk], together=True)
        memories = list(dict.fromkeys(admission.memory for admission in admissions))
        for memory in memories:
            supersede(changes, old=whole, new=memory, kind=Link.Kind.SPLIT, decision_id=decision.pk)
        keep_correction(changes, decision, Example("split", whole.content, parts=sentences), vector=whole.vector)
        return memories

    return decide(person, plan, kind=Decision.Kind.SPLIT, target_id=memory_id, actor=actor)


def keep_whole(*, person: Person, memory_id: UUID, actor: str) -> Decision:
    """An operator says that it is one fact."""

    def plan(changes: Changes, decision: Decision) -> None:
        memory = current_memory(person, memory_id)
        if not memory.compound:
            raise Stale(_("This memory is not marked as compound."))
        changes.update(memory, compound=False)
        keep_correction(
            changes, decision, Example("split", memory.content, parts=[memory.content]), vector=memory.vector
        )

    return decide(person, plan, kind=Decision.Kind.KEEP_WHOLE, target_id=memory_id, actor=actor)[0]


def _narrow(quote: Quote, part: str, parts: Sequence[str], whole: Memory) -> Quote:
    """The clauses of the quote that hold words found in this part alone; failing that, all of it."""
    own = set(terms(part)).difference(*(terms(other) for other in parts if other != part))
    clauses = reader_for(quote.words).read(Turn("user", quote.words, whole.stated_at), ())
    matching = [clause for clause in clauses if own.intersection(terms(quote.words[clause.start : clause.end]))]
    if not matching:
        return quote
    start, end = min(clause.start for clause in matching), max(clause.end for clause in matching)
    return quote._replace(start=quote.start + start, end=quote.start + end)
