"""Erasure and merging on real processes, where requests and workers truly race."""

import subprocess
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from memsite.runtime.postgres_programs import postgres_program
from tests.service import remember, wait_for_job, wait_until


@pytest.fixture
def client(shared_service):
    with shared_service.client(shared_service.new_key("--space", uuid.uuid4().hex, "--curate")) as client:
        yield client


def post(client, path, **body):
    return client.post(path, json=body).raise_for_status()


def memories(client, user):
    return client.get(f"/users/{user}/memories", params={"limit": 200}).json()["results"]


def traces(service):
    """Every column of every table, as pg_dump writes them, and all the logs."""
    socket = service.home / "database" / "data"
    command = [postgres_program("pg_dump"), "--host", socket, "--username", "postgres", "memsite"]
    dump = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return "".join([dump, service.log, *(log.read_text() for log in service.home.rglob("*.log"))]).lower()


def chat(client, user, *turns):
    messages = [{"role": role, "content": content} for role, content in turns]
    wait_for_job(client, user, post(client, f"/users/{user}/messages", messages=messages).json()["job"])


def test_no_column_of_a_dump_and_no_log_holds_erased_words(shared_service, client):
    erased = ["tórshavn", "ouagadougou", "青霉素", "warfarin", "13955501234", "zanzibar", "哈尔滨", "leaver-7"]
    chat(client, "ana", ("user", "I live in Tórshavn."), ("assistant", "Tórshavn is windy!"))
    chat(client, "ana", ("user", "I live in Ouagadougou now. I keep marmosets."), ("tool", '{"city": "Ouagadougou"}'))
    chat(client, "ana", ("user", "我对青霉素过敏。"), ("assistant", "记住了，忌用青霉素。"), ("user", "青霉素贵吗？"))
    remember(client, "ana", "I take warfarin every day.", "我的手机号是13955501234。")
    remember(client, "leaver-7", "I work in Zanzibar.", "我可能会搬去哈尔滨，还没想好。")
    (conflict,) = client.get("/users/ana/conflicts").json()["results"]
    post(client, f"/users/ana/conflicts/{conflict['id']}/resolve", keep="new", note="Left Tórshavn for good")
    for query in ("Is Ouagadougou my home?", "我能用青霉素吗", "warfarin dose"):
        remember(client, "ana", post(client, "/users/ana/context", query=query).json()["text"] + "\n" + query)
    wait_until(lambda: "warfarin dose\t[" in traces(shared_service))  # the recall log is written a little later
    before = traces(shared_service)
    assert [word for word in erased if word in before] == erased

    for memory in memories(client, "ana"):
        if "Ouagadougou" in memory["content"] or "青霉素" in memory["content"]:
            client.delete(f"/users/ana/memories/{memory['id']}").raise_for_status()
    remember(client, "ana", "Forget what I told you about warfarin.", "把我的手机号删掉")
    for request in client.get("/users/ana/erasures").json()["results"]:
        post(client, f"/users/ana/erasures/{request['id']}/confirm")
    client.delete("/users/leaver-7").raise_for_status()
    after = traces(shared_service)
    assert [word for word in erased if word in after] == [] and "marmosets" in after


def test_opposite_merges_during_posts_lose_nothing(client):
    for attempt in range(3):
        one, other = f"one{attempt}", f"other{attempt}"
        remember(client, one, "I keep bees.")
        remember(client, other, "I keep bees.", "I play the oboe.")

        def say(user):
            remember(client, user, "I keep bees.")

        calls = [partial(say, user) for user in (one, other) * 6]
        calls[3:3] = [partial(post, client, f"/users/{a}/aliases", alias=b) for a, b in ((one, other), (other, one))]
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda call: call(), calls))
        assert memories(client, one) == memories(client, other)
        assert sorted(len(memory["sources"]) for memory in memories(client, one)) == [1, 14]


def test_simultaneous_requests_share_one_rate_limit(shared_service):
    key = shared_service.new_key("--space", uuid.uuid4().hex, "--rate-limit", "10")
    with shared_service.client(key) as client, ThreadPoolExecutor(8) as pool:
        statuses = Counter(pool.map(lambda _: client.get("/users/ana/memories").status_code, range(30)))
    assert statuses == {200: 10, 429: 20}
