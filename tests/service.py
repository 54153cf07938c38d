"""Memsite as real processes on a home of its own. The fixtures are `service` (stopped) and `shared_service`."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest
from psycopg.conninfo import make_conninfo

from memsite.runtime.processes import is_alive, stop_processes

CHECKOUT = Path(__file__).parents[1]
# Arguments by which to know a process.
POSTGRES = "--jit=off"
WEB_PROCESS = "--multiprocessing-fork"


def wait_until(condition, seconds=120, pause=0.1):
    """Return the first true result of `condition`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def only_line(done):
    """The one line with which a command refused."""
    assert done.returncode == 1, done.stderr
    (line,) = done.stderr.splitlines()
    return line


class Service:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.program = [sys.executable, str(CHECKOUT / "manage.py")]
        self.env = os.environ | {"MEMSITE_HOME": str(folder / "home"), "MEMSITE_WEB_PROCESSES": "1"}
        self.env["STARTED_BY_TEST"] = str(folder)
        self.process = None

    @property
    def home(self):
        return Path(self.env["MEMSITE_HOME"])

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    @property
    def password(self):
        """That of the operator `admin`."""
        return re.search(r"Password: +(\S+)", self.log)[1]

    @property
    def first_key(self):
        """The one that the first start printed."""
        return re.search(r"API key: +(\S+)", self.log)[1]

    def database_url(self, role="memsite"):
        return make_conninfo(host=str(self.home / "database" / "data"), port=5432, user=role, dbname="memsite")

    def assert_logs_lack(self, *words):
        """Those of Memsite, once it has greeted the newcomer, and of PostgreSQL."""
        logs = self.log.rpartition("What am I allergic to?")[2] + (self.home / "database/postgresql.log").read_text()
        assert [word for word in words if word in logs] == [], logs

    def spawn(self, *arguments):
        """Start a command in the background, writing to the log."""
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen(
                [*self.program, *arguments],
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def start(self, *options):
        self.process = self.spawn("serve", "--port", str(self.port), *options)
        starts = self.log.count("Memsite is running")

        def ready():
            assert self.process.poll() is None, self.log
            return self.log.count("Memsite is running") > starts and self.health() == "ok"

        wait_until(ready, seconds=600)
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    def crash(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def run(self, *arguments, **env):
        """Run a command to its end."""
        command = [*self.program, *arguments]
        return subprocess.run(command, env=self.env | env, cwd=self.folder, capture_output=True, text=True, timeout=600)

    def new_key(self, *options):
        done = self.run("createkey", uuid.uuid4().hex, *options)
        assert done.returncode == 0, done.stderr
        return done.stdout.split()[-1]

    def client(self, key):
        headers = {"Authorization": f"Bearer {key}"}
        return httpx.Client(base_url=f"{self.url}/api/v1", headers=headers, timeout=60, trust_env=False)

    def get(self, path, **options):
        return httpx.get(self.url + path, trust_env=False, **options)

    def health(self):
        """`ok`, `degraded` or `down`; or None without an answer."""
        with suppress(httpx.TransportError):
            return self.get("/healthz").json()["status"]

    def processes(self, word=""):
        """This service's live processes, orphans too; or those with `word` among their arguments."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                # PostgreSQL has no inherited environment, but works inside the home.
                is_ours = process.environ().get("STARTED_BY_TEST") == str(self.folder)
                is_ours = is_ours or Path(process.cwd()).is_relative_to(self.folder)
                if is_ours and is_alive(process) and (not word or word in process.cmdline()):
                    found.append(process)
        return found


@contextmanager
def temporary_service():
    with tempfile.TemporaryDirectory(prefix="memsite-") as folder:
        service = Service(Path(folder).resolve())
        try:
            yield service
        finally:
            stop_processes(service.processes(), how=signal.SIGINT, patience=10)
            if service.process:
                service.process.wait()


def remember(client, user, *texts):
    """Post a user's messages, and wait until they have been processed."""
    messages = [{"role": "user", "content": text} for text in texts]
    job = client.post(f"/users/{user}/messages", json={"messages": messages}).raise_for_status().json()["job"]
    wait_for_job(client, user, job)


def wait_for_job(client, user, job):
    def status():
        return client.get(f"/users/{user}/jobs/{job['id']}").raise_for_status().json()["status"]

    wait_until(lambda: status() in ("done", "failed"))
    assert status() == "done"


@pytest.fixture
def service():
    """Not started yet, so that a test may change its `env` first. Whatever it leaves running is stopped."""
    with temporary_service() as fresh:
        yield fresh


@pytest.fixture(scope="session")
def shared_service():
    """Already serving, for tests that do it no harm. Use a space of your own."""
    with temporary_service() as fresh:
        yield fresh.start()
