"""The write gate: every proposal is compared with what is known, and has one of six outcomes."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple
from uuid import UUID

from conflicts.corrections import Corrections
from conflicts.models import OPERATOR, Conflict, Pending
from conflicts.neighbours import Neighbourhood, turns_apart
from conflicts.proposals import Entry, Proposal
from conflicts.rivalry import record_rivalry
from memories.engines.base import Case, Engine, Judgement, Relation
from memories.language.terms import terms
from memories.models import Link, Memory
from memories.scope import person_scope
from memories.statements import Doubt
from memories.store import Changes
from memories.succession import reinstate, supersede
from memories.tallies import add_tallies

REPEAT_BOOST = 0.05
MOST_BY_REPEATING = 0.85  # repetition alone never exempts a memory from being forgotten

_SHARED_FIELDS = ("content", "type", "importance", "subject", "action", "constraints", "vector", "stated_at")


class Outcome(StrEnum):
    NEW = auto()
    DUPLICATE = auto()
    SUPERSEDE = auto()
    COEXIST = auto()
    UNSURE = auto()
    PENDING = auto()


@dataclass
class Admission:
    outcome: Outcome
    memory: Memory  # the stored memory that now says it; after a doubt, the unsaved proposal
    conflicts: list[Conflict] = field(default_factory=list)


class Finding(NamedTuple):
    entry: Entry[Any]
    judgement: Judgement


def admit(
    changes: Changes,
    proposals: Sequence[Proposal],
    *,
    engine: Engine,
    ignored: Collection[UUID] = (),
    together: bool = False,
    apart: bool = False,
) -> list[Admission]:
    """Plan the proposals' way in, in order. `ignored` rows are not compared; `together` ones are not rivals.

    Proposals that are `apart` are compared only with what is stored, not with each other.
    """
    if not proposals:
        return []
    gate = _Gate(changes, engine, Neighbourhood(changes.person, proposals, ignored=ignored, grows=not apart), together)
    admissions = [gate.admit(proposal) for proposal in proposals]
    outcomes = Counter(f"outcome:{admission.outcome}" for admission in admissions)
    changes.then.append(lambda: add_tallies(changes.person.space_id, outcomes))
    return admissions


class _Gate:
    def __init__(self, changes: Changes, engine: Engine, known: Neighbourhood, together: bool) -> None:
        self.changes, self.engine, self.known, self.together = changes, engine, known, together
        self.corrections = Corrections(changes.person, engine, kind="verdict")

    def admit(self, proposal: Proposal) -> Admission:
        findings = self._judge(proposal)
        if proposal.doubt:
            return Admission(self._hold(proposal, proposal.doubt, findings), proposal.row)
        on_memories = [finding for finding in findings if isinstance(finding.entry.row, Memory)]
        twin = next((found.entry for found in on_memories if _says_it_already(found, proposal)), None)
        if twin:
            entry, conflicts = twin, self._repeat(twin, proposal, on_memories)
        else:
            entry, conflicts = self._store(proposal, on_memories)
        for finding in findings:
            if finding.entry.row.status == Pending.Status.WAITING:
                self._settle(finding, entry)
        verdicts = {conflict.verdict for conflict in conflicts}
        rivalries = (Outcome.SUPERSEDE, Outcome.UNSURE, Outcome.COEXIST)
        plain = Outcome.DUPLICATE if twin else Outcome.NEW
        return Admission(next((outcome for outcome in rivalries if outcome in verdicts), plain), entry.row, conflicts)

    def _judge(self, proposal: Proposal) -> list[Finding]:
        """The same text is a duplicate whatever an engine thinks. Such findings come first, active ones foremost."""
        neighbours = self.known.around(proposal)
        same = [entry for entry in neighbours if entry.row.content == proposal.row.content]
        same.sort(key=lambda entry: entry.row.status != Memory.Status.ACTIVE)
        findings = [Finding(entry, Judgement(0, Relation.DUPLICATE, "")) for entry in same]
        others = [entry for entry in neighbours if entry not in same]
        if others:
            case = Case(
                claim=proposal.as_claim(tentative=bool(proposal.doubt)),
                neighbours=[entry.as_claim(turns_apart=self._turns_apart(proposal, entry)) for entry in others],
                embedding_model=self.changes.person.embedding_model,
                examples=self.corrections.near([proposal.row.vector]),
            )
            once_each = {judgement.neighbour: judgement for judgement in self.engine.judge(case)}
            findings += [Finding(others[position], judgement) for position, judgement in once_each.items()]
        return findings

    def _turns_apart(self, proposal: Proposal, entry: Entry[Any]) -> int | None:
        return 0 if self.together and entry.row._state.adding else turns_apart(proposal, entry)

    def _hold(self, proposal: Proposal, doubt: Doubt, findings: list[Finding]) -> Outcome:
        for entry, judgement in findings:
            is_memory = isinstance(entry.row, Memory)
            if judgement.relation == Relation.DUPLICATE or (is_memory and judgement.relation == Relation.CONFIRMS):
                # The hedged words become a source too, so that erasing the row erases them.
                entry.cite(self.changes, proposal.quotes)
                return Outcome.DUPLICATE
            if is_memory and judgement.relation == Relation.DENIES:
                return Outcome.DUPLICATE
        shared = {name: getattr(proposal.row, name) for name in (*_SHARED_FIELDS, "last_stated_at")}
        held = Entry(self.changes.add(Pending(**shared, reason=doubt.reason, question=doubt.question)))
        held.cite(self.changes, proposal.quotes)
        self.known.add(held)
        return Outcome.PENDING

    def _settle(self, finding: Finding, entry: Entry[Memory]) -> None:
        pending, relation = finding.entry, finding.judgement.relation
        if pending.row.said_at > entry.row.affirmed_at and relation != Relation.DUPLICATE:
            return  # the doubt was voiced after this statement, which only arrived late
        if relation in (Relation.CONFIRMS, Relation.DUPLICATE, Relation.REFINES):
            entry.cite(self.changes, pending.quotes)
            self.changes.update(pending.row, status=Pending.Status.CONFIRMED, memory_id=entry.row.pk)
        elif relation in (Relation.DENIES, Relation.REPLACES):
            self.changes.update(pending.row, status=Pending.Status.DENIED, memory_id=entry.row.pk)

    def _store(self, proposal: Proposal, findings: list[Finding]) -> tuple[Entry[Memory], list[Conflict]]:
        if proposal.row._state.adding:
            entry = Entry(self.changes.add(proposal.row))
            entry.cite(self.changes, proposal.quotes)
        else:
            entry = proposal
            reinstate(self.changes, proposal.row)
        self.known.add(entry)
        conflicts = []
        # Rivals in the order they were said: the proposal replaces the earlier ones before a later one replaces it.
        for rival, judgement in sorted(findings, key=lambda finding: finding.entry.row.affirmed_at):
            if entry.row.status == Memory.Status.SUPERSEDED:
                break
            if judgement.relation == Relation.DUPLICATE:
                self._absorb(rival, into=entry)
            elif judgement.relation not in (Relation.CONFIRMS, Relation.DENIES):
                conflicts.append(record_rivalry(self.changes, entry, rival, judgement, judge=self.engine.name))
        return entry, conflicts

    def _absorb(self, duplicate: Entry[Memory], *, into: Entry[Memory]) -> None:
        """The proposal was kept for its wording, so the stored duplicate gives way, unless either holds more facts."""
        if not (duplicate.row.compound or into.row.compound):
            into.cite(self.changes, duplicate.quotes)
            self.changes.update(into.row, **_combined(into.row, duplicate.row))
            supersede(self.changes, old=duplicate.row, new=into.row, kind=Link.Kind.MERGE, decision_id=into.row.pk)

    def _repeat(self, twin: Entry[Memory], proposal: Proposal, findings: list[Finding]) -> list[Conflict]:
        memory = twin.row
        twin.cite(self.changes, proposal.quotes)
        reinstate(self.changes, memory)
        values = _combined(memory, proposal.row)
        values["importance"] = max(
            values["importance"], min(round(memory.importance + REPEAT_BOOST, 2), MOST_BY_REPEATING)
        )
        self.changes.update(memory, **values)
        # Saying one side of a dispute again settles it; it does not undo an operator's "keep both".
        return [
            record_rivalry(self.changes, twin, rival, judgement, judge=self.engine.name, at=proposal.row.stated_at)
            for rival, judgement in findings
            if judgement.relation == Relation.REPLACES
            and not rival.row.compound
            and rival.row.affirmed_at <= proposal.row.affirmed_at
            and not self._kept_together(memory, rival.row)
        ]

    def _kept_together(self, *pair: Memory) -> bool:
        person = self.changes.person
        with person_scope(person):
            decided = Conflict.objects.of(person).filter(judge=OPERATOR, verdict=Conflict.Verdict.COEXIST)
            return decided.filter(old__in=pair, new__in=pair).exists()


def _says_it_already(finding: Finding, proposal: Proposal) -> bool:
    stored, proposed = finding.entry.row, proposal.row
    if stored.content == proposed.content:
        return True
    if finding.judgement.relation != Relation.DUPLICATE or proposal.insists or proposed.compound:
        return False
    # "Duplicate" means that the later one adds nothing. A late arrival may be the fuller of the two.
    return not (proposed.said_at < stored.said_at and set(terms(proposed.content)) > set(terms(stored.content)))


def _combined(kept: Memory, other: Memory) -> dict[str, Any]:
    """What `kept` takes over from a memory that says the same."""
    return {
        "importance": max(kept.importance, other.importance),
        "pinned": kept.pinned or other.pinned,
        "last_stated_at": max(filter(None, (kept.last_stated_at, other.last_stated_at)), default=None),
        "decided_at": max(filter(None, (kept.decided_at, other.decided_at)), default=None),
    }
