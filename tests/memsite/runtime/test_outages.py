"""While the database is away or the disk is full, callers get errors, and nothing is damaged."""

import os
import shutil
import signal
import subprocess
from contextlib import suppress

import pytest

from memsite.runtime.processes import stop_processes
from tests.load import USERS, Load
from tests.service import POSTGRES, only_line, wait_until


def statuses(service, client):
    """Of the API, the health check and a page. A caller that is kept waiting fails with a timeout."""
    page = service.get("/admin/", cookies={"sessionid": "a" * 32}, timeout=10)
    answers = client.get("/users/ada/memories", timeout=10), service.get("/healthz", timeout=10), page
    return [answer.status_code for answer in answers]


def test_a_frozen_or_stopped_database_gives_503_and_the_first_request_after_it_succeeds(service):
    client = service.client(service.new_key())
    service.spawn("web", "--port", str(service.port))  # alone, so that nothing brings the database back
    wait_until(lambda: service.health() == "degraded")
    assert statuses(service, client) == [200, 200, 302]

    (server,) = service.processes(POSTGRES)
    family = [server, *server.children()]
    for process in family:
        process.suspend()
    try:
        assert statuses(service, client) == [503, 503, 503]
    finally:
        for process in family:
            process.resume()
    assert statuses(service, client) == [200, 200, 302]

    stop_processes([server], how=signal.SIGINT, patience=30)
    assert statuses(service, client) == [503, 503, 503]
    service.new_key()  # any command starts it again
    assert statuses(service, client) == [200, 200, 302]


@pytest.fixture
def small_disk(service):
    service.home.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=150m,mode=700", "tmpfs", service.home]
    if os.geteuid() or not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("only root on Linux can mount a small disk")
    yield service.home
    stop_processes(service.processes(), how=signal.SIGINT, patience=10)
    subprocess.run(["umount", service.home], check=True)


def test_a_full_disk_gives_errors_and_no_damage(service, small_disk):
    client = service.start().client(service.first_key)
    ballast, backup = small_disk / "ballast", small_disk / "backup.zip"
    backup.write_text("the last good one")
    with Load(client) as load:
        load.await_more()
        with suppress(OSError), ballast.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(1 << 16))
        wait_until(lambda: load.statuses[503] >= 10)
        assert "space" in only_line(service.run("backup", str(backup)))
        assert backup.read_text() == "the last good one"
        stop_processes(service.processes(POSTGRES), how=signal.SIGKILL, patience=10)  # as a full log would end it
        wait_until(lambda: "PostgreSQL ended" in service.log)
        ballast.unlink()
        load.await_more()
    load.assert_read_exactly_once()
    service.assert_logs_lack("quinces", *USERS)
