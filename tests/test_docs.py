"""The examples in the manual run, against a real service and a scripted model."""

import os
import re
import subprocess
import sys

import pytest

from memsite.client import Client
from tests.scripted_model import KEY
from tests.service import CHECKOUT, wait_until

RUNNERS = {"python": [sys.executable, "-c"], "sh": ["sh", "-ec"], "js": ["node", "--input-type=module", "-e"]}
PAGES = sorted([*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md")])


def examples(*pages):
    for page in pages:
        blocks = re.findall(r"^```(python|sh|js)\n(.*?)^```", (CHECKOUT / page).read_text(), re.M | re.S)
        for number, (language, code) in enumerate(blocks, start=1):
            if "manage.py" not in code:  # starting the service, and this test run, have tests of their own
                yield pytest.param(language, code, id=f"{page}-{number}")


@pytest.fixture(scope="module")
def key(shared_service):
    return shared_service.new_key("--space", "manual")


@pytest.fixture
def run(shared_service, key, scripted_model):
    scripted_model.otherwise = "Try a lentil soup."
    env = os.environ | {
        "MEMSITE_KEY": key,
        "MEMSITE_URL": shared_service.url,
        "ANTHROPIC_API_KEY": KEY,
        "ANTHROPIC_BASE_URL": scripted_model.url,
        "OPENAI_API_KEY": KEY,
        "OPENAI_BASE_URL": scripted_model.url + "/v1",
        "PYTHONPATH": str(CHECKOUT),
    }

    def run(*command, typed=""):
        done = subprocess.run(command, env=env, input=typed, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stdout + done.stderr
        assert "without memory" not in done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize(("language", "code"), list(examples("README.md", "README.zh.md", "docs/integration.md")))
def test_an_example_runs(run, shared_service, language, code):
    run(*RUNNERS[language], code.replace("http://127.0.0.1:8000", shared_service.url))


def test_the_terminal_chat_remembers_across_runs(run, shared_service, key, scripted_model):
    chat = (sys.executable, str(CHECKOUT / "examples/chat.py"), "noor")
    assert "lentil soup" in run(*chat, typed="I'm allergic to sesame.\n")
    wait_until(lambda: Client(shared_service.url, key).list_memories("noor"))
    run(*chat, typed="What am I allergic to?\n")
    first, second = (str(request.body["system"]) for request in scripted_model.requests)
    assert ("sesame" in first, "sesame" in second) == (False, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
