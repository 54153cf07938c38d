"""Fixtures for every test. Outside a scope the database shows no user data, in tests as in service."""

import json
import uuid
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.db import connection
from django.test import Client

from api.keys import create_key
from conflicts.worker import run_next_job
from memories.people import find_person
from memories.recall.usage import usage
from memories.spaces import change_settings, get_or_create_space

pytest_plugins = ["tests.receiver", "tests.scripted_model"]


def run_jobs():
    while run_next_job():
        pass
    connection.check_constraints()  # a test's transaction never commits, so deferred rules would go unchecked


class Api:
    """The HTTP API with one key, in this process."""

    def __init__(self, space, *, can_curate=True):
        self.space = space
        self.key = create_key(space=space, name=uuid.uuid4().hex[:8], can_curate=can_curate)
        self.client = Client(headers={"Authorization": f"Bearer {self.key}", "Host": "localhost"})

    def send(self, method, path, body=None):
        data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        response = self.client.generic(method, "/api/v1" + path, data, content_type="application/json")
        connection.check_constraints()
        return response

    def call(self, method, path, body=None):
        response = self.send(method, path, body)
        content = response.getvalue()
        assert response.status_code < 300, content.decode()
        return json.loads(content) if content else None

    def user(self, name=None):
        return User(self, name or uuid.uuid4().hex)


class User:
    """The calls about one person."""

    def __init__(self, api, name):
        self.api, self.name, self.path = api, name, "/users/" + quote(name, safe="")

    @property
    def person(self):
        return find_person(space=self.api.space, user=self.name)

    def send(self, method, path="", body=None):
        return self.api.send(method, self.path + path, body)

    def call(self, method, path="", body=None):
        return self.api.call(method, self.path + path, body)

    def post(self, path, **body):
        return self.call("POST", path, body)

    def list(self, path):
        return self.call("GET", path)["results"]

    def texts(self, path="/memories"):
        return [row["content"] for row in self.list(path)]

    def add(self, content, **fields):
        return self.post("/memories", content=content, **fields)["memory"]

    def ingest(self, messages):
        job = self.post("/messages", messages=messages)["job"]
        run_jobs()
        job = self.call("GET", f"/jobs/{job['id']}")
        assert job["status"] == "done", job

    def say(self, *texts, **fields):
        for text in texts:
            self.ingest([{"role": "user", "content": text, **fields}])


@pytest.fixture(autouse=True)
def _usage_waits_for_a_flush(monkeypatch):
    """Recalls are recorded when a test calls `usage.flush()`, in the test's own transaction."""
    usage.clear()
    monkeypatch.setattr(usage, "start_writer", lambda: None)


@pytest.fixture
def space(db):
    return get_or_create_space("shop")


@pytest.fixture
def api(space):
    return Api(space)


@pytest.fixture
def user(api):
    return api.user("ana")


@pytest.fixture
def outsider(db):
    """The same user id in another space."""
    return Api(get_or_create_space("elsewhere")).user("ana")


@pytest.fixture
def hosted(space, scripted_model, monkeypatch):
    """The space uses the Claude engine, against a scripted server, and does not wait for bursts to end."""
    for name, value in scripted_model.environment("claude").items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("conflicts.jobs.BURST_PAUSE", timedelta())
    change_settings(space=space, settings=space.settings.model_copy(update={"engine": "claude"}), actor="test")
    return scripted_model
