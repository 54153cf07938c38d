"""The users that are measured, and the yardstick."""

import os
from collections.abc import Callable
from contextlib import suppress
from statistics import median
from typing import Any, NamedTuple

import psutil
import psycopg

from benchmarks.growth import HEAVY_MEMORIES, HEAVY_USER, MANY_USERS, USUAL_MEMORIES
from benchmarks.harness import Client, milliseconds
from benchmarks.synthetic import add_users, new_questions
from tests.service import Service

SMALL, LARGE = "user-5", HEAVY_USER
SAMPLES = 5
QUESTIONS = new_questions()

_RECALL_LOG = """
INSERT INTO memories_recallentry (space_id, person_id, at, conversation, query, results, milliseconds)
SELECT space_id, person_id, now() - random() * interval '1 day', '', content,
    jsonb_build_array(jsonb_build_array(id, 1)), 5
FROM memories_memory TABLESAMPLE BERNOULLI (10)"""


def fill(service: Service) -> None:
    """The users of `benchmarks.growth`, and a logged recall for every tenth memory."""
    if not query(service, "SELECT 1 FROM memories_person WHERE name = %s", LARGE):
        add_users(service, [f"user-{number}" for number in range(MANY_USERS)], memories_each=USUAL_MEMORIES)
        add_users(service, [LARGE], memories_each=HEAVY_MEMORIES)
    if not query(service, "SELECT 1 FROM memories_recallentry OFFSET 50000 LIMIT 1"):
        query(service, _RECALL_LOG)
        query(service, "VACUUM ANALYZE memories_recallentry")


def query(service: Service, sql: str, *parameters: object) -> Any:
    """The first value of the first row, if there is one."""
    with psycopg.connect(service.database_url("postgres"), autocommit=True) as database:
        cursor = database.execute(sql, parameters or None)
        row = cursor.fetchone() if cursor.description else None
    return row[0] if row else None


class Cost(NamedTuple):
    """In milliseconds. Other work on the machine adds much to the first, and little to the second."""

    elapsed: float
    cpu: float  # of the whole service, PostgreSQL and commands included

    def __str__(self) -> str:
        return f"{self.cpu:,.0f} ({self.elapsed:,.0f})"


def cost(service: Service, call: Callable[[], object], samples: int = 1) -> Cost:
    before = _cpu_seconds(service)
    elapsed = median(milliseconds(call) for _ in range(samples))
    return Cost(elapsed, (_cpu_seconds(service) - before) * 1000 / samples)


def warm_cost(service: Service, call: Callable[[], object], samples: int = SAMPLES) -> Cost:
    call()
    return cost(service, call, samples)


def yardstick(service: Service) -> Cost:
    client = Client(service)
    recall = warm_cost(service, lambda: client.recall(SMALL, next(QUESTIONS)), samples=100)
    print(f"A recall takes {recall.cpu:.1f} ms of CPU ({recall.elapsed:.1f} elapsed); load {os.getloadavg()[0]:.1f}.\n")
    return recall


def _cpu_seconds(service: Service) -> float:
    """A process that ends passes its time on to its parent, so the sum never loses it."""
    total = os.times().children_user + os.times().children_system
    for process in service.processes():
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total
