"""Made-up users, written straight into a service's database, because a million messages would take hours to ingest.

Each memory quotes a message of its own. The sentences come from a pool of 2,000, with their real vectors.
"""

import random
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any

import psycopg

from memories.embedding import DEFAULT_MODEL, encoder
from tests.service import Service

ROUNDS = 10  # in each, every user gets a tenth of their rows, so that those lie scattered as they do in real use
DEEDS = "bought repaired borrowed painted sold photographed ordered lost found cleaned".split()  # noqa: SIM905
THINGS = """bicycle violin tent kettle camera sofa telescope kayak laptop guitar lamp rucksack piano drone mirror
    suitcase printer canoe clock rug""".split()  # noqa: SIM905
PLACES = "Lisbon Osaka Nairobi Quito Tallinn Chengdu Hobart Bergen Cusco Izmir".split()  # noqa: SIM905
DOINGS = list(product(DEEDS, THINGS, PLACES))

_PEOPLE = """
WITH made AS (
    INSERT INTO memories_person (space_id, name, revision, reset_revision, embedding_model, created_at, changed_at)
    SELECT (SELECT id FROM memories_space WHERE name = 'default'), name, 1, 0, %(model)s, now(), now()
    FROM unnest(%(users)s::text[]) name RETURNING id, space_id, name
) INSERT INTO memories_alias (space_id, person_id, name) SELECT space_id, id, name FROM made"""

# Two memories in a hundred are superseded. A fifth of the users have an open conflict, and a fifth a pending item.
_ROUND = """
WITH talk AS (
    INSERT INTO memories_conversation (space_id, person_id, name, alias, summary, summarised_turns)
    SELECT space_id, id, number::text, name, '', 0
    FROM generate_series(%(first)s::int, %(last)s::int) number, memories_person WHERE name = ANY(%(users)s)
    RETURNING id, space_id, person_id, name::int AS number
), numbered AS MATERIALIZED (
    SELECT talk.*, n, nextval('memories_message_id_seq') AS message_id, uuidv7() AS memory_id,
        now() - interval '300 days' * (1 - n / %(each)s::float) AS at,
        CASE WHEN n >= %(pool)s THEN ' (time ' || n / %(pool)s + 1 || ')' ELSE '' END AS again
    FROM talk, generate_series(number * 10, number * 10 + 9) n
), paired AS MATERIALIZED (
    SELECT *, lead(memory_id) OVER turns AS next_id, lag(memory_id) OVER turns AS previous_id,
        n %% 50 = 2 AS replaced, person_id %% 5 = 0 AND n %% 100 = 94 AS doubted,
        person_id %% 5 = 0 AND n %% 100 = 95 AS doubting, uuidv7() AS conflict_id,
        ((person_id * 131 + n * 37) %% %(pool)s)::int AS sentence
    FROM numbered WINDOW turns AS (PARTITION BY id ORDER BY n)
), drafts AS NOT MATERIALIZED (
    SELECT * FROM paired JOIN pool USING (sentence)
), messages AS (
    INSERT INTO memories_message
        (id, space_id, person_id, conversation_id, key, role, name, content, digest, at, utc_offset, dated, vector,
        revision)
    SELECT message_id, space_id, person_id, id, n::text, 'user', '', said || again, '', at, 0, true, said_vector, 1
    FROM drafts
), memories AS (
    INSERT INTO memories_memory
        (id, space_id, person_id, content, type, importance, subject, action, constraints, vector, stated_at,
        last_stated_at, created_at, status, pinned, compound, dimension, attribute, rivals, valid_until, use_count,
        refreshed_at, demoted, revision)
    SELECT memory_id, space_id, person_id, kept || again, 'fact', 0.5, 'User', '', '[]', kept_vector, at,
        at, at, CASE WHEN replaced THEN 'superseded' ELSE 'active' END, false, n %% 500 = 7, '', '',
        CASE WHEN doubted THEN ARRAY[next_id] WHEN doubting THEN ARRAY[previous_id] ELSE '{}' END,
        CASE WHEN replaced THEN at + interval '1 second' END, 0, now(), false, 1
    FROM drafts
), sources AS (
    INSERT INTO memories_source (id, space_id, person_id, memory_id, message_id, start, "end")
    SELECT uuidv7(), space_id, person_id, memory_id, message_id, 0, length(said) FROM drafts
), links AS (
    INSERT INTO memories_link (id, space_id, person_id, old_id, new_id, kind, decision_id, at)
    SELECT uuidv7(), space_id, person_id, memory_id, next_id, 'change', conflict_id, at FROM paired WHERE replaced
), conflicts AS (
    INSERT INTO conflicts_conflict
        (id, space_id, person_id, old_id, new_id, verdict, judge, engine, engine_verdict, reason, dimension, note,
        open, version, at)
    SELECT conflict_id, space_id, person_id, memory_id, next_id, verdict, 'local', 'local', verdict, 'Made up.', '', '',
        doubted, 0, at
    FROM paired, LATERAL (SELECT CASE WHEN doubted THEN 'unsure' ELSE 'supersede' END AS verdict) judged
    WHERE replaced OR doubted
), pending AS (
    INSERT INTO conflicts_pending
        (id, space_id, person_id, content, type, importance, subject, action, constraints, vector, stated_at,
        last_stated_at, created_at, status, reason, question)
    SELECT conflict_id, space_id, person_id, 'Perhaps: ' || kept, 'fact', 0.5, 'User', '', '[]', kept_vector, at,
        at, now(), 'waiting', 'Made up.', 'Is that so?'
    FROM drafts WHERE person_id %% 5 = 1 AND n %% 100 = 98
)
INSERT INTO conflicts_pendingsource (id, space_id, person_id, pending_id, message_id, start, "end")
SELECT uuidv7(), space_id, person_id, conflict_id, message_id, 0, length(said)
FROM drafts WHERE person_id %% 5 = 1 AND n %% 100 = 98"""


def add_users(service: Service, users: list[str], *, memories_each: int) -> None:
    """Into the space `default` of a running service. `memories_each` is a multiple of 100."""
    with psycopg.connect(service.database_url("postgres"), autocommit=True) as database:
        database.execute("SET session_replication_role = replica")  # checking each foreign key would take the longest
        database.execute("SET work_mem = '128MB'")
        database.execute(
            "CREATE TEMP TABLE pool (sentence int, said text, kept text, said_vector halfvec, kept_vector halfvec)"
        )
        with database.cursor().copy("COPY pool FROM STDIN") as copy:
            for row in _pool():
                copy.write_row(row)
        database.execute("ANALYZE pool")
        database.execute(_PEOPLE, {"users": users, "model": DEFAULT_MODEL})
        talks = memories_each // 10 // ROUNDS
        for first in range(0, talks * ROUNDS, talks):
            sizes = {"first": first, "last": first + talks - 1, "each": memories_each, "pool": len(DOINGS)}
            database.execute(_ROUND, {"users": users, **sizes})
        database.execute("VACUUM ANALYZE")
        database.execute("CHECKPOINT")


def new_questions() -> Iterator[str]:
    """Questions about the pool's sentences, no two alike."""
    doings = random.Random(0).sample(DOINGS, len(DOINGS))
    for (deed, thing, place), lap in ((doing, lap) for lap in range(1000) for doing in doings):
        yield f"Which {thing} have I {deed} in {place}{f' on trip {lap}' if lap else ''}?"


@cache
def _pool() -> list[tuple[Any, ...]]:
    said = [f"I {deed} a {thing} in {place}, and it took most of the afternoon." for deed, thing, place in DOINGS]
    kept = [f"User {deed} a {thing} in {place}." for deed, thing, place in DOINGS]
    vectors = ([str(vector.round(4).astype(float).tolist()) for vector in encoder().encode(t)] for t in (said, kept))
    return list(zip(range(len(DOINGS)), said, kept, *vectors, strict=True))
