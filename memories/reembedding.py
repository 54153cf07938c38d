"""Moving users to another embedding model, one at a time, while they are being served."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from django.apps import apps
from django.db import connection
from django.db.models import QuerySet

from memories.embedding import encoder
from memories.language.blanking import words_left
from memories.models import Owned, Person
from memories.models.fields import VectorField
from memories.scope import across_users, person_scope
from memories.store import PersonGone, locked, raise_revision

BATCH_ROWS = 100
UNLOCKED_PASSES = 5  # a user who writes faster than the model reads would otherwise never be finished


class Embedded(NamedTuple):
    """A column of vectors, and the column of the words that they stand for."""

    table: str
    vector: str
    text: str


def embedded_columns() -> list[Embedded]:
    return [
        Embedded(model._meta.db_table, field.name, "content" if hasattr(model, "content") else "text")
        for model in apps.get_models()
        for field in model._meta.fields
        if issubclass(model, Owned) and isinstance(field, VectorField)
    ]


def people_to_move(*, model: str) -> QuerySet[Person]:
    return Person.objects.across_users().exclude(embedding_model=model).order_by("id")


def move_everyone(*, model: str) -> Iterator[Person]:
    """Yield each user once they are moved. What is cut short leaves that user whole on their former model."""
    last_id = 0
    while True:
        with across_users():
            person = people_to_move(model=model).filter(pk__gt=last_id).select_related("space").first()
        if person is None:
            return
        last_id = person.pk
        with suppress(PersonGone):
            move_person(person=person, model=model)
            yield person


def move_person(*, person: Person, model: str) -> None:
    """New vectors wait in a temporary table, under their text's hash, so a text changed meanwhile is embedded anew."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE IF NOT EXISTS staged (hash text PRIMARY KEY, vector halfvec NOT NULL)")
        cursor.execute("TRUNCATE staged")
        for _pass in range(UNLOCKED_PASSES):
            if _stage_missing(person, model) < BATCH_ROWS:
                break
        with locked(person) as current:
            _stage_missing(person, model)
            for table, vector, text in embedded_columns():
                cursor.execute(
                    f"UPDATE {table} SET {vector} = (SELECT vector FROM staged WHERE hash = md5({text}))"
                    f" WHERE person_id = %s AND {vector} IS NOT NULL",
                    [person.pk],
                )
            current.embedding_model = model
            current.save(update_fields=["embedding_model"])
            raise_revision(current, reset=True)


def _stage_missing(person: Person, model: str) -> int:
    count = 0
    for column in embedded_columns():
        for hashes, texts in _unstaged_batches(person, column):
            unblanked = [words_left(text) or text for text in texts]
            vectors = list(map(VectorField().get_prep_value, encoder(model).encode(unblanked)))
            with connection.cursor() as cursor:
                cursor.execute(
                    "INSERT INTO staged SELECT * FROM unnest(%s::text[], %s::halfvec[]) ON CONFLICT DO NOTHING",
                    [list(hashes), vectors],
                )
            count += len(texts)
    return count


def _unstaged_batches(person: Person, column: Embedded) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    table, vector, text = column
    last_id = None
    while True:
        with person_scope(person), connection.cursor() as cursor:
            # A sub-select, because the planner knows nothing of a temporary table and might read it whole each time.
            cursor.execute(
                f"""SELECT id, md5({text}), {text} FROM {table}
                WHERE person_id = %(person)s AND (%(last)s IS NULL OR id > %(last)s) AND {vector} IS NOT NULL
                    AND (SELECT true FROM staged WHERE hash = md5({text})) IS NULL
                ORDER BY id LIMIT {BATCH_ROWS}""",
                {"person": person.pk, "last": last_id},
            )
            rows = cursor.fetchall()
        if not rows:
            return
        ids, hashes, texts = zip(*rows, strict=True)
        last_id = ids[-1]
        yield hashes, texts
