"""Every page of the dashboard and of the admin, as the server delivers it."""

import re
from collections.abc import Iterator
from functools import partial

import httpx

from benchmarks.harness import print_table
from benchmarks.width.stage import LARGE, SMALL, query, warm_cost, yardstick
from tests.service import Service

SPACE = "/spaces/default/"
QUEUES = ("conflicts", "pending", "compound", "log", "recalls")
PLAIN = ("erasures", "users", "audit", "recall", "extraction", "import", "settings", "keys", "webhooks", "operators")
COMMON, ABSENT = "kettle", "zeppelin"


def measure_pages(service: Service) -> None:
    recall = yardstick(service)
    with httpx.Client(base_url=service.url, timeout=600, trust_env=False) as browser:
        _sign_in(browser, service.password)
        for paths in (_dashboard(service), _admin(service, browser)):
            costs = {path: warm_cost(service, partial(_open, browser, path), samples=3) for path in paths}
            dearest_first = sorted(costs.items(), key=lambda pair: -pair[1].cpu)
            print_table(
                ["Page", "Cost", "Recalls' worth of CPU"],
                *([f"`{path}`", str(cost), f"{cost.cpu / recall.cpu:.0f}"] for path, cost in dearest_first),
            )


def _sign_in(browser: httpx.Client, password: str) -> None:
    _open(browser, "/sign-in/")
    form = {"username": "admin", "password": password, "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    browser.post("/sign-in/", data=form)


def _open(browser: httpx.Client, path: str) -> str:
    """A redirect, such as that to the sign-in page, is an error."""
    return browser.get(path).raise_for_status().text


def _person(service: Service, user: str) -> int:
    return query(service, "SELECT id FROM memories_person WHERE name = %s", user)


def _dashboard(service: Service) -> Iterator[str]:
    yield from (SPACE, f"{SPACE}?days=60", f"{SPACE}users/?q={ABSENT}", *(f"{SPACE}{name}/" for name in PLAIN))
    for name in QUEUES:
        yield from (f"{SPACE}{name}/{asked}" for asked in ("", f"?q={COMMON}", f"?q={ABSENT}", f"?user={LARGE}"))
    yield from (f"{SPACE}log/?{asked}" for asked in ("verdict=coexist", "until=2020-01-01"))
    for user in (SMALL, LARGE):
        person = _person(service, user)
        for tab in ("", f"?q={ABSENT}", "?status=pinned", "timeline/", "conversations/", "goals/"):
            yield f"{SPACE}users/{person}/{tab}"
        for table, page in (("memory", "memories"), ("message", "messages"), ("conversation", "conversations")):
            row = query(service, f"SELECT id FROM memories_{table} WHERE person_id = %s LIMIT 1", person)
            yield f"{SPACE}{page}/{row}/"
        yield f"{SPACE}recall/?user={user}&query={COMMON}"


def _admin(service: Service, browser: httpx.Client) -> Iterator[str]:
    """Each table's list, its first row, a search that finds nothing, and the large user's rows."""
    yield "/admin/"
    for table in sorted(set(re.findall(r'href="(/admin/\w+/\w+/)"', _open(browser, "/admin/")))):
        listed = _open(browser, table)
        yield from (table, f"{table}?q={ABSENT}", *re.findall(rf'href="({table}[^/"]+/change/)', listed)[:1])
        if 'name="person"' in listed:
            yield f"{table}?person={_person(service, LARGE)}"
