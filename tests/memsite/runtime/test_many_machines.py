"""Each home stands for a machine. They share nothing but the database and the keys."""

import pytest

from tests.load import USERS, Load, scrape
from tests.service import only_line, temporary_service, wait_until

KEYS = {"MEMSITE_SECRET_KEY": "s3cret-" * 8, "MEMSITE_DIGEST_KEY": "d1gest-" * 8}
SMALL_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture
def machines(external_url):
    with temporary_service() as one, temporary_service() as two:
        for machine in (one, two):
            machine.env |= KEYS | {"DATABASE_URL": external_url}
        yield one, two


def test_two_webs_and_two_workers_act_as_one_service_through_a_backup_and_a_change_of_model(machines, service):
    for machine in machines:  # all at once, on an empty database
        machine.spawn("web", "--port", str(machine.port))
        machine.spawn("worker")
    one, two = machines
    key = one.run("createkey", "bot").stdout.split()[-1]
    clients = [machine.client(key) for machine in machines]
    wait_until(lambda: one.health() == two.health() == "ok" and scrape(clients[0])["memsite_workers"] == 2)

    def recalled():
        answers = [client.post(f"/users/{USERS[0]}/recall", json={"query": "Any allergies?"}) for client in clients]
        return ["quinces" in answer.raise_for_status().text for answer in answers]

    with Load(*clients) as load:
        wait_until(lambda: all(recalled()))
        assert one.run("backup", str(service.folder / "busy.zip")).returncode == 0
        reembed = two.spawn("reembed", SMALL_MODEL)
        while reembed.poll() is None:
            assert all(recalled())
        assert reembed.returncode == 0, two.log
        load.await_more()
    load.assert_read_exactly_once()
    assert set(load.statuses) == {202}
    assert all(recalled())
    wait_until(lambda: scrape(clients[0]) == scrape(clients[1]))
    assert service.run("restore", "busy.zip").returncode == 0  # which checks every reference between its rows
    assert "in use" in only_line(one.run("restore", "--overwrite", str(service.folder / "busy.zip")))

    assert two.run("revokekey", "bot").returncode == 0
    assert [client.get("/users/ada/memories").status_code for client in clients] == [401, 401]


def test_a_machine_with_another_key_or_model_is_refused_in_one_line(machines):
    one, two = machines
    assert one.run("loaddemo").returncode == 0
    for variable in KEYS:
        line = only_line(two.run("worker", **{variable: "another"}))
        assert variable in line
        assert KEYS[variable] not in line
    line = only_line(two.run("web", "--port", str(two.port), MEMSITE_EMBEDDING_MODEL=SMALL_MODEL))
    assert SMALL_MODEL in line
    assert "reembed" in line

    assert two.run("adoptkeys", MEMSITE_SECRET_KEY="another").returncode == 0
    assert "MEMSITE_SECRET_KEY" in only_line(one.run("backup", "never.zip"))
