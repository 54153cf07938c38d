"""What rewrites a whole user: erasure, merge, export and import. Each is done once, on users made for the purpose."""

import uuid
from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.harness import Client, Json, print_table
from benchmarks.synthetic import add_users
from benchmarks.width.stage import Cost, cost, yardstick
from tests.service import Service

SIZES = (300, 3000)
FORGET = [{"role": "user", "content": "Forget everything you know about me."}]


def measure_upheavals(service: Service) -> None:
    yardstick(service)
    columns = [dict(_upheavals(service, size)) for size in SIZES]
    print_table(
        ["Memories, and as many messages", *(f"{size:,}" for size in SIZES)],
        *([title, *(str(column[title]) for column in columns)] for title in columns[0]),
    )


def _upheavals(service: Service, size: int) -> Iterator[tuple[str, Cost]]:
    first, second, copy, newcomer = (uuid.uuid4().hex for _ in range(4))
    add_users(service, [first, second], memories_each=size)
    client = Client(service)

    def once(*request: Any) -> Cost:
        return cost(service, partial(client.call, *request))

    def decide(how: str) -> Cost:
        waiting = next(row for row in client.call("GET", second, "/erasures")["results"] if row["status"] == "waiting")
        return once("POST", second, f"/erasures/{waiting['id']}/{how}")

    def erase(content: str) -> Cost:
        memory = client.call("POST", copy, "/memories", {"content": content})["memory"]
        return once("DELETE", copy, f"/memories/{memory['id']}")

    def import_whole(exported: Json) -> None:
        client.await_job(copy, client.call("POST", copy, "/import", exported)["job"])

    yield "Export", once("GET", first, "/export")
    yield (
        "Import that, until its job is done",
        cost(service, partial(import_whole, client.call("GET", first, "/export"))),
    )
    yield "Erase a memory", erase("User keeps a ferret called Biscuit.")
    yield "Erase one whose word is in every message", erase("User's afternoon.")
    yield "Erase the user", once("DELETE", copy, "")
    client.ingest(newcomer, [{"role": "user", "content": "I am allergic to walnuts."}])
    yield "Merge a newcomer into them", once("POST", first, "/aliases", {"alias": newcomer})
    yield '"Forget everything", until its job is done', cost(service, partial(client.ingest, second, FORGET))
    yield "Reject that", decide("reject")
    yield "Merge two users of this size", once("POST", second, "/aliases", {"alias": first})
    client.ingest(second, FORGET)
    yield 'Confirm "forget everything" for the merged user', decide("confirm")
    client.call("DELETE", second, "")
