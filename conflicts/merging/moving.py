"""Making two users one, in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import Exists, OuterRef, Value
from django.db.models.functions import Concat, Left

from conflicts.erasure.withholding import refresh_withholding
from conflicts.jobs import wake_worker
from conflicts.merging.judging import RememberingJudge, interleave_histories, plan_arrival
from conflicts.models import Correction, Pending
from conflicts.writing import refresh_disputes
from memories.audit import audit_person
from memories.embedding import encoder
from memories.engines.choice import engine_for
from memories.language.blanking import words_left
from memories.models import AuditEntry, Conversation, Link, Memory, Message, Owned, Person
from memories.models.fields import Vector
from memories.models.people import owned_models
from memories.scope import person_scope, space_scope
from memories.store import UNLOCKED_ATTEMPTS, Changes, PersonGone, raise_revision

# The column that each table's vectors are made from.
EMBEDDED: dict[type[Owned], str] = {Memory: "content", Pending: "content", Message: "content", Correction: "text"}


def merge_people(*, target: Person, source: Person, actor: str) -> None:
    """Like `store.write`, it plans with no lock held, and again if either user has changed meanwhile."""
    merge = _Merge(target)
    for _attempt in range(UNLOCKED_ATTEMPTS):
        with lock_both(target, source) as seen:
            pass
        changes = merge.plan(*seen)
        with lock_both(target, source) as current:
            if [person.revision for person in current] == [person.revision for person in seen]:
                return merge.save(changes, current[1], actor)
    with lock_both(target, source) as current:
        return merge.save(merge.plan(*current), current[1], actor)


@contextmanager
def lock_both(target: Person, source: Person) -> Iterator[tuple[Person, Person]]:
    """Always in the order of their ids, so that opposite merges cannot deadlock. Yields them as they now are."""
    with space_scope([target.space]):
        people = Person.objects.in_spaces([target.space]).filter(pk__in=[target.pk, source.pk])
        current = {person.pk: person for person in people.order_by("id").select_for_update(no_key=True)}
        if len(current) < 2:
            raise PersonGone
        for person in current.values():
            person.space = target.space
        yield current[target.pk], current[source.pk]


class _Merge:
    def __init__(self, target: Person) -> None:
        self._engine = RememberingJudge(engine_for(target.space))
        self._encoded: dict[tuple[str, str], Vector] = {}
        self._vectors: dict[type[Owned], dict[Any, Vector]] = {}

    def plan(self, target: Person, source: Person) -> Changes:
        differ = target.embedding_model != source.embedding_model
        self._vectors = {model: self._embed(model, source, target.embedding_model) for model in EMBEDDED if differ}
        changes = Changes(target)
        vectors = self._vectors.get(Memory, {}) | self._vectors.get(Pending, {})
        plan_arrival(changes, source, engine=self._engine, vectors=vectors)
        return changes

    def save(self, changes: Changes, source: Person, actor: str) -> None:
        target = changes.person
        for model, vectors in self._vectors.items():
            rows = [model(pk=pk, vector=vector) for pk, vector in vectors.items()]
            model.objects.of(source).bulk_update(rows, ["vector"], batch_size=200)
        arrived = set(Memory.objects.of(source).values_list("id", flat=True))
        # A text may be active only once for a user, so those that give way do so before they move.
        leaving = [row.pk for row in changes.updated if getattr(row, "status", "") == Memory.Status.SUPERSEDED]
        Memory.objects.in_spaces([target.space]).filter(pk__in=leaving).update(status=Memory.Status.SUPERSEDED)
        _move_rows(source, target)
        target.revision = max(target.revision, source.revision)  # the rows that moved bear the source's
        changes.save()
        raise_revision(target, reset=True)
        interleave_histories(target, [row for row in changes.added if isinstance(row, Link)], arrived=arrived)
        refresh_disputes(target, [row.pk for row in changes.updated if isinstance(row, Memory)])
        refresh_withholding(target)
        audit_person(person=target, actor=actor, action="merge", targets=[source.pk])
        wake_worker()  # one that was reading the source's messages has given them up

    def _embed(self, model: type[Owned], source: Person, name: str) -> dict[Any, Vector]:
        with person_scope(source):
            texts = dict(model.objects.of(source).filter(vector__isnull=False).values_list("id", EMBEDDED[model]))
        if missing := list({text for text in texts.values() if (name, text) not in self._encoded}):
            vectors = encoder(name).encode([words_left(text) or text for text in missing])
            self._encoded |= {(name, text): vector for text, vector in zip(missing, vectors, strict=True)}
        return {pk: self._encoded[name, text] for pk, text in texts.items()}


def _move_rows(source: Person, target: Person) -> None:
    # An id that was freed and used again may have had conversations of the same name both times.
    Conversation.objects.of(target).filter(
        Exists(Conversation.objects.of(source).filter(name=OuterRef("name"), alias=OuterRef("alias")))
    ).update(alias=Concat(Left("alias", 180), Value(f"/{source.pk}")))
    for model in (*owned_models(), AuditEntry):
        model.objects.of(source).update(person_id=target.pk)
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM memories_person WHERE id = %s", [source.pk])
