"""Mixed reads and writes for some minutes, watching for errors and for growth in memory."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import count, cycle

from benchmarks.harness import Client, Json, megabytes, print_table, serving
from tests.service import WEB_PROCESS, Service

CHATTERS = 4
TURNS = 100  # after which a user is erased and a new one begins, so that the data stays the same size
READS = ("/recall", "/context", "/recall", "/search", "/answer")
READINGS = 10
PAUSE_SECONDS = 0.4  # between a chatter's turns


def soak(histories: list[Json], *, minutes: float) -> None:
    with serving() as service, ThreadPoolExecutor(CHATTERS) as pool:
        began = time.monotonic()
        chats = [
            pool.submit(_chat, service, histories[number % len(histories)], f"chatter-{number}", began + minutes * 60)
            for number in range(CHATTERS)
        ]
        columns = [["Minute", "Web processes (PSS, MB)", "Worker", "All, with PostgreSQL"]]
        for reading in range(1, READINGS + 1):
            time.sleep(max(began + minutes * 60 * reading / READINGS - time.monotonic(), 0))
            sizes = (megabytes(service.processes(word)) for word in (WEB_PROCESS, "worker", ""))
            columns.append([f"{minutes * reading / READINGS:g}", *(f"{size:,.0f}" for size in sizes)])
        outcomes = sum((chat.result() for chat in chats), Counter())
        logged = service.log.count(" ERROR ") + service.log.count(" WARNING ")
    print_table(*zip(*columns, strict=True))
    reads, writes = outcomes.pop("reads", 0), outcomes.pop("writes", 0)
    print(f"{reads:,} reads, {writes:,} writes, {outcomes.total()} errors, {logged} warnings or errors in the log.")
    for error, number in outcomes.most_common():
        print(f"{number} times: {error}")


def _chat(service: Service, history: Json, name: str, until: float) -> Counter[str]:
    """Each turn posts a message, reads while it is being processed, and waits for its job."""
    client, outcomes = Client(service), Counter[str]()
    messages, questions = cycle(history["messages"]), cycle(history["questions"])
    for turn in count():
        if time.monotonic() > until:
            break
        time.sleep(PAUSE_SECONDS)
        user = f"{name}-{turn // TURNS}"
        try:
            job = client.call("POST", user, "/messages", {"messages": [next(messages) | {"id": str(turn)}]})["job"]
            for path in READS:
                client.call("POST", user, path, {"query": f"{next(questions)['query']} ({turn})"})
            client.call("GET", user, "/memories")
            client.await_job(user, job)
            outcomes.update(reads=len(READS) + 1, writes=1)
            if turn % TURNS == TURNS - 1:
                client.call("DELETE", user, "")
                outcomes.update(writes=1)
        except (RuntimeError, OSError, HTTPException) as error:
            outcomes[repr(error)] += 1
            client = Client(service)
    return outcomes
