"""Trying an engine on a space's corrections, before it goes live."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from conflicts.corrections import as_example
from conflicts.models import Conflict, Correction, PendingSource
from conflicts.proposals import load_entries
from conflicts.validation import validate
from memories.engines.base import Case, Engine, Example, Relation
from memories.models import Space
from memories.scope import person_scope, space_scope
from memories.statements import Passage


class Replayed(NamedTuple):
    example: Example
    wanted: str
    given: str

    @property
    def agrees(self) -> bool:
        return self.wanted == self.given


def replay_corrections(*, space: Space, engine: Engine, limit: int) -> Iterator[Replayed]:
    """The latest corrections, each put to the engine without any examples: it must not be shown the answer."""
    with space_scope([space]):
        rows = Correction.objects.in_spaces([space]).select_related("person__space", "decision").order_by("-id")
        corrections = list(rows[:limit])
    for correction in corrections:
        example = as_example(correction)
        if example.kind == "verdict":
            yield _replay_verdict(correction, example, engine)
        elif example.kind == "split":
            yield Replayed(example, f"{len(example.parts)} parts", f"{len(engine.split(example.text))} parts")
        else:
            yield _replay_rejection(correction, example, engine)


def _replay_verdict(correction: Correction, example: Example, engine: Engine) -> Replayed:
    person = correction.person
    with person_scope(person):
        conflict = Conflict.objects.of(person).select_related("old", "new").get(pk=correction.decision.target_id)
        old, new = load_entries([conflict.old, conflict.new])
    # Either may have been repeated since; the operator saw them in the order in which they were first said.
    earlier, later = (replace(entry.as_claim(), stated_at=entry.row.stated_at) for entry in (old, new))
    found = {judgement.relation for judgement in engine.judge(Case(later, [earlier], person.embedding_model))}
    if found & {Relation.REPLACES, Relation.REFINES}:
        given = "keep new"
    elif found & {Relation.DUPLICATE, Relation.UNSURE}:
        given = "keep old" if Relation.DUPLICATE in found else "unsure"
    else:
        given = "keep both"
    wanted = {Relation.REPLACES: "keep new", Relation.COEXISTS: "keep both", None: "keep old"}[example.relation]
    return Replayed(example, wanted, given)


def _replay_rejection(correction: Correction, example: Example, engine: Engine) -> Replayed:
    """Holding the words back agrees with the operator as well as dropping them does."""
    with person_scope(correction.person):
        sources = PendingSource.objects.of(correction.person).filter(pending=correction.decision.target_id)
        source = sources.select_related("message").earliest("message__at")
    passage = Passage([source.message.as_turn()])
    kept = any(
        not statement.doubt and statement.start < source.end and source.start < statement.end
        for statement in validate(engine.extract(passage), passage, engine)
    )
    return Replayed(example, "not kept", "kept" if kept else "not kept")
