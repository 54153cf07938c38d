"""Nothing that was acknowledged is lost or read twice, whatever is killed or frozen."""

import signal

import psycopg
import pytest

from memsite.runtime.processes import is_alive, stop_processes
from tests.load import USERS, Load, scrape
from tests.service import POSTGRES, WEB_PROCESS, wait_until


def await_replacement(service, word, victim):
    wait_until(lambda: not is_alive(victim) and service.processes(word) and service.health() == "ok")


def await_running_job(service):
    with psycopg.connect(service.database_url("postgres"), autocommit=True) as db:
        wait_until(lambda: db.execute("SELECT FROM conflicts_job WHERE status = 'running'").rowcount, pause=0.002)


@pytest.fixture
def load(service):
    service.env["MEMSITE_WEB_PROCESSES"] = "2"
    return Load(service.start().client(service.first_key))


def test_every_acknowledged_message_is_read_once_whatever_is_killed(service, load):
    (idle,) = service.processes("worker")
    idle.kill()
    with load:
        await_replacement(service, "worker", idle)
        for word in ("worker", WEB_PROCESS, "web", POSTGRES):
            victim = service.processes(word)[0]
            load.await_more()
            await_running_job(service)
            victim.kill()
            await_replacement(service, word, victim)
        load.await_more()
        await_running_job(service)
        service.crash()
        stop_processes(service.processes(), how=signal.SIGKILL, patience=10)  # the database too
        service.start()
        load.await_more()
    load.assert_read_exactly_once()
    assert scrape(load.clients[0])["memsite_failed_jobs"] == 0
    assert load.statuses[503]
    service.assert_logs_lack("quinces", service.first_key, *USERS)
    assert service.stop() == 0
    assert service.processes() == []


def test_a_frozen_worker_web_process_or_database_is_replaced(service, load):
    with load:
        (worker,), (web, sibling) = service.processes("worker"), service.processes(WEB_PROCESS)
        load.await_more()
        await_running_job(service)
        worker.suspend()
        web.suspend()
        await_replacement(service, WEB_PROCESS, web)
        await_replacement(service, "worker", worker)
        assert is_alive(sibling)
        (database,) = service.processes(POSTGRES)
        database.suspend()
        await_replacement(service, POSTGRES, database)
        load.await_more()
    load.assert_read_exactly_once()
