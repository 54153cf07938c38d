"""Chat traffic against real processes, and the proof that none of it was lost."""

import itertools
import threading
import time
from collections import Counter
from contextlib import suppress

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.service import wait_until

USERS = ("lovelace", "ramanujan", "zhaoyuanren")
SAID = "I am allergic to quinces."  # always one statement, so the gate's outcomes count how often messages were read


def scrape(client):
    """Each metric's total over its labels."""
    totals = Counter()
    text = client.get(client.base_url.join("/metrics")).raise_for_status().text
    for family in text_string_to_metric_families(text):
        for sample in family.samples:
            totals[sample.name] += sample.value
    return totals


class Load:
    """While entered, it posts messages through each client in turn, and never sends one again."""

    def __init__(self, *clients):
        self.clients, self.acknowledged, self.statuses = clients, set(), Counter()
        self._numbers = itertools.count()

    def __enter__(self):
        self._stopped = threading.Event()
        self._threads = [threading.Thread(target=self._post_until_stopped, args=[user]) for user in USERS]
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._stopped.set()
        for thread in self._threads:
            thread.join()

    def _post_until_stopped(self, user):
        for client in itertools.cycle(self.clients):
            with suppress(httpx.TransportError):
                self.post(client, user)
            if self._stopped.is_set():
                return
            time.sleep(0.1)

    def post(self, client, user, count=1):
        ids = [f"m{next(self._numbers)}" for _ in range(count)]
        messages = [{"id": key, "role": "user", "content": SAID} for key in ids]
        status = client.post(f"/users/{user}/messages", json={"messages": messages}).status_code
        self.statuses[status] += 1
        if status == 202:
            self.acknowledged.update(ids)

    def await_more(self):
        wanted = self.statuses[202] + 10
        wait_until(lambda: self.statuses[202] >= wanted)

    def assert_read_exactly_once(self):
        client = self.clients[0]
        wait_until(lambda: scrape(client)["memsite_queue_depth"] == 0)
        exports = [client.get(f"/users/{user}/export").raise_for_status().json() for user in USERS]
        stored = [message for export in exports for message in export["messages"]]
        assert self.acknowledged and self.acknowledged <= {message["key"] for message in stored}
        assert {message["reading"] for message in stored} == {"done"}
        assert scrape(client)["memsite_statements_total"] == len(stored)
        assert [len(export["memories"]) for export in exports] == [1] * len(USERS)
        assert set(self.statuses) <= {202, 503}
