"""A model server on loopback that speaks both wire formats, plays queued replies and records requests.

    from tests.scripted_model import proposal, scripted_model

    def test_something(scripted_model):
        scripted_model.script({"statements": [proposal("I keep bees", "User keeps bees.")]})
        engine = scripted_model.engine("claude")  # or set the variables of scripted_model.environment("claude")

A reply is a dict (sent as JSON), a string (sent as it is), a `Says`, a `Fails`, `HANGS`, or a function from the
`Request` to one of those. The shapes are in memories/engines/hosted/prompts; numbers in them count from 1.
"""

import json
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from memories.engines.hosted import HostedConfig, hosted_engine, prompts

KEY = "scripted-key"
HANGS = object()


@dataclass
class Says:
    text: str = ""
    ending: str = "finished"  # or "truncated", "refused" or "broken"


@dataclass
class Fails:
    """A raw HTTP response."""

    status: int
    body: str = '{"error": {"type": "error", "message": "scripted"}}'
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def instructions(self):
        if "system" not in self.body:
            return self.body["messages"][0]["content"]
        system = self.body["system"]
        return system if isinstance(system, str) else system[0]["text"]

    @property
    def data(self):
        """The JSON document that an engine sent."""
        return json.loads(self.body["messages"][-1]["content"])

    @property
    def task(self):
        """Which of the engine's prompts this is, or None for any other call."""
        known = (prompt for prompt in vars(prompts).values() if isinstance(prompt, prompts.Prompt))
        return next((prompt.task for prompt in known if self.instructions.startswith(prompt.instructions)), None)


def proposal(quote, content, turn=1, **fields):
    """One statement of an extraction reply. `turn` counts the users' turns in the request."""
    defaults = {"subject": "User", "action": "", "type": "fact", "importance": 0.5, "doubt": None}
    return {"turn": turn, "quote": quote, "content": content} | defaults | fields


class ScriptedModel(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.usage = []  # as reported by the engines from engine()
        self.replies = deque()
        self.otherwise = None  # the reply once the queue is empty
        self.unscripted = 0
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def script(self, *replies):
        self.replies.extend(replies)

    def config(self, name="claude"):
        return HostedConfig(name, "scripted", KEY, self.url if name == "claude" else f"{self.url}/v1")

    def environment(self, name="claude"):
        config = self.config(name)
        values = {"API_KEY": config.api_key, "MODEL": config.model, "BASE_URL": config.base_url}
        return {config.variable(suffix): value for suffix, value in values.items()}

    def engine(self, name="claude"):
        return hosted_engine(self.config(name), self.usage.append)

    def reply_to(self, request):
        self.requests.append(request)
        reply = self.replies.popleft() if self.replies else self.otherwise
        if reply is None:
            self.unscripted += 1
            return Fails(400)
        reply = reply(request) if callable(reply) else reply
        if isinstance(reply, dict):
            reply = json.dumps(reply, ensure_ascii=False)
        return Says(reply) if isinstance(reply, str) else reply


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.reply_to(Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body))
        if reply is HANGS:
            self.server.closing.wait()
        elif isinstance(reply, Fails):
            self.respond(reply.status, reply.body, reply.headers)
        else:
            wrap = {"/v1/messages": claude_message, "/v1/chat/completions": chat_completion}[self.path]
            self.respond(200, json.dumps({"id": "scripted", "model": body["model"]} | wrap(reply)), {})

    def respond(self, status, text, headers):
        content = text.encode()
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json", "Content-Length": len(content)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


# Both formats report 100 tokens in, 60 of them cached, and 20 out.
def claude_message(says):
    reasons = {"finished": "end_turn", "truncated": "max_tokens", "refused": "refusal"}
    cache = {"cache_read_input_tokens": 60, "cache_creation_input_tokens": 10}
    return {
        "type": "message",
        "role": "assistant",
        "content": [{"type": "text", "text": says.text}],
        "stop_reason": reasons.get(says.ending, "schema_enforcement_failed"),
        "usage": {"input_tokens": 30, "output_tokens": 20} | cache,
    }


def chat_completion(says):
    reasons = {"finished": "stop", "truncated": "length", "refused": "content_filter"}
    choice = {"index": 0, "message": {"role": "assistant", "content": says.text}}
    return {
        "object": "chat.completion",
        "created": 0,
        "choices": [choice | {"finish_reason": reasons.get(says.ending, "insufficient_system_resource")}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 20, "prompt_tokens_details": {"cached_tokens": 60}},
    }


@pytest.fixture
def scripted_model():
    with ScriptedModel() as model:
        yield model
    assert not model.unscripted, "the model was called more often than it was scripted for"
