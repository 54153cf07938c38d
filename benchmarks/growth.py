"""How Memsite bears many users, one large user, a long history and ten busy minutes.

Run `python -m benchmarks.growth FILE` in a checkout, on an otherwise idle machine. It needs 4 GB of disk.
"""

import random
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.harness import (
    Client,
    Json,
    Latency,
    calls_a_second,
    megabytes,
    milliseconds,
    print_table,
    read_histories,
    serving,
)
from benchmarks.soak import soak
from benchmarks.synthetic import add_users, new_questions
from tests.service import Service

FEW_USERS, MANY_USERS, USUAL_MEMORIES = 100, 10_000, 100
HEAVY_USER, HEAVY_MEMORIES = "heavy", 50_000
SAMPLES = 80
TIMES_LONGER = 10
PARTS = ("users", "history", "soak")


def measure_users(folder: Path | None) -> None:
    questions = new_questions()
    with serving() as service:
        few = _fill(service, FEW_USERS)
        cold_among_few = _cold_recall(service, few, questions)
    with serving(folder) as service:
        many = _fill(service, MANY_USERS)
        cold_among_many = _cold_recall(service, many, questions)
        if not _exists(service, HEAVY_USER):
            add_users(service, [HEAVY_USER], memories_each=HEAVY_MEMORIES)
        client = Client(service)
        cold = milliseconds(client.recall, HEAVY_USER, next(questions))
        usual, heavy = (_warm_recall(client, user, questions) for user in (many[0], HEAVY_USER))
        writes, after_writes = [], []
        for _ in range(SAMPLES // 4):
            said = [{"role": "user", "content": f"I own a boat with the sail number {time.time_ns() % 10**6}."}]
            writes.append(milliseconds(client.ingest, HEAVY_USER, said))
            after_writes.append(milliseconds(client.recall, HEAVY_USER, next(questions)))
        rows = {
            "Cold, among 10,000 memories": cold_among_few,
            "Cold, among a million": cold_among_many,
            "Warm, a user with 100": usual,
            "Warm, a user with 50,000": heavy,
            "The same, first after a write": Latency.of(after_writes),
        }
        print_table(
            ["Recall", "Median (ms)", "p95 (ms)"],
            *([title, f"{latency.median:.1f}", f"{latency.p95:.1f}"] for title, latency in rows.items()),
        )
        print(f"With 50,000: the first recall {cold:,.0f} ms; a message, until done, {median(writes):,.0f} ms.")
        print(f"The service then holds {megabytes(service.processes()):,.0f} MB.\n")


def measure_history(histories: list[Json]) -> None:
    """One user is told history after history. Were the cost not linear, the later ones would go slower."""
    rows = [["Histories", "Messages", "ms a message", "ms a message, for a new user", "Worker (PSS, MB)"]]
    longest = list(_end_to_end(histories))
    with serving() as service:
        client, told = Client(service), 0
        client.ingest("warm-up", histories[0]["messages"][:5])
        for count, messages in enumerate(longest, 1):
            each, told = milliseconds(client.ingest, "long", messages) / len(messages), told + len(messages)
            if count in (1, TIMES_LONGER // 2, TIMES_LONGER):
                held = megabytes(service.processes("worker"))
                with serving() as other:  # whose worker has no vectors for these words yet
                    fresh = Client(other)
                    fresh.ingest("warm-up", histories[0]["messages"][:5])
                    anew = milliseconds(fresh.ingest, "new", messages) / len(messages)
                rows.append([str(count), f"{told:,}", f"{each:.1f}", f"{anew:.1f}", f"{held:.0f}"])
    print_table(*rows)


def _end_to_end(histories: list[Json]) -> Iterator[list[Json]]:
    """A year each, with speakers of their own, so that a history used twice is not taken for a repeat."""
    for number, history in enumerate(islice(cycle(histories), TIMES_LONGER)):
        began = datetime(2000 + number, 1, 1, tzinfo=UTC)
        lap = " Junior" * (number // len(histories))
        yield [
            message
            | {
                "conversation": f"{number} {message.get('conversation')}",
                "name": message.get("name") and message["name"] + lap,
                "at": (began + timedelta(days=365) * position / len(history["messages"])).isoformat(),
            }
            for position, message in enumerate(history["messages"])
        ]


def _fill(service: Service, count: int) -> list[str]:
    users = [f"user-{number}" for number in range(count)]
    if not _exists(service, users[-1]):
        add_users(service, users, memories_each=USUAL_MEMORIES)
    return users


def _exists(service: Service, user: str) -> bool:
    return bool(Client(service).call("GET", user, "/memories?limit=1")["results"])


def _cold_recall(service: Service, users: list[str], questions: Iterator[str]) -> Latency:
    """Each user is asked about once, after a restart has emptied Memsite's and PostgreSQL's own caches."""
    service.stop()
    client = Client(service.start())
    chosen = random.Random(0).sample(users, FEW_USERS)
    warm_up = [(user, next(questions)) for user in chosen[SAMPLES:]]
    calls_a_second(lambda queue: [Client(service).recall(*asked) for asked in queue], warm_up)
    return Latency.of([milliseconds(client.recall, user, next(questions)) for user in chosen[:SAMPLES]])


def _warm_recall(client: Client, user: str, questions: Iterator[str]) -> Latency:
    client.recall(user, next(questions))
    return Latency.of([milliseconds(client.recall, user, next(questions)) for _ in range(SAMPLES)])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="histories and questions, as docs/performance.md describes")
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the million rows for the next run")
    parser.add_argument("--minutes", type=float, default=10, help="of mixed reads and writes (default: 10)")
    arguments = parser.parse_args()
    histories, parts = read_histories(arguments.file), [arguments.only] if arguments.only else PARTS
    if "users" in parts:
        measure_users(arguments.keep)
    if "history" in parts:
        measure_history(histories)
    if "soak" in parts:
        soak(histories, minutes=arguments.minutes)


if __name__ == "__main__":
    main()
