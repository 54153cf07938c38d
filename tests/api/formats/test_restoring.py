import json
import re
from pathlib import Path
from unittest.mock import Mock

import pytest

from memories.engines.base import EngineError
from tests.api.formats.samples import bring, refusal, stored

VERSION_1 = Path(__file__).with_name("version-1.json")  # never edit it: every release must go on reading it
RIGA = "User lives in Riga now."


def held(user):
    """The export, with each id replaced by the order in which it first appears."""
    export = user.call("GET", "/export")
    for name in ("user", "at", "aliases", "conversations"):
        del export[name]
    keys = {message.pop("id"): message["key"] for message in export["messages"]}
    for row in (row for rows in export.values() if isinstance(rows, list) for row in rows):
        row.pop("conversation", None)
        if row.get("message"):
            row["message"] = keys[row["message"]]
    seen = {}
    return json.loads(
        re.sub(r"\w{8}(-\w{4}){4}\w{8}", lambda id: f"#{seen.setdefault(id[0], len(seen))}", json.dumps(export))
    )


@pytest.fixture
def export():
    return json.loads(VERSION_1.read_text("utf-8"))


def test_a_version_1_export_is_read(user, export):
    answer = bring(user, VERSION_1.read_bytes())
    assert (answer["format"], answer["conversations"], answer["messages"], answer["memories"]) == ("memsite", 1, 3, 2)
    tartu, riga, unread = user.list("/memories?status=all")
    assert (tartu["superseded_by"], riga["pinned"]) == (riga["id"], True)
    assert riga["sources"][0]["quote"] == "I live in Riga now."
    assert "walnuts" in unread["content"]
    assert user.list("/pending")[0]["sources"][0]["quote"] == "我可能会学陶艺。"
    assert user.post("/recall", query="Which city does the user live in?")["memories"][0]["content"] == RIGA
    assert user.post("/search", query="Tartu")["messages"][0]["content"] == "I live in Tartu."
    assert user.api.user("tablet-7").person == user.person


def test_an_export_comes_back_whole_and_its_decisions_can_be_undone(user, outsider):
    user.say("I live in Ghent.", at="2025-01-01T10:00:00+01:00")
    user.say("I live in Lyon now.", "I might take up fencing, not sure yet.", "I keep bees on the roof.")
    user.post(f"/conflicts/{user.list('/conflicts')[0]['id']}/resolve", keep="old")
    user.say("Please forget what I told you about bees.")
    export = user.call("GET", "/export")
    assert all(export[name] for name in ("links", "pending", "decisions", "corrections", "erasures"))
    assert [bring(outsider, export)["added"] > 0 for _ in range(2)] == [True, False]
    assert held(outsider) == held(user)
    outsider.post(f"/conflicts/{outsider.list('/conflicts')[0]['id']}/undo")
    assert ["Lyon" in str(one.texts()) for one in (outsider, user)] == [True, False]


def test_no_engine_is_asked_about_an_export_into_an_empty_user(user, hosted, export):
    export["messages"][-1]["reading"] = "done"
    bring(user, json.dumps(export, sort_keys=True).encode())
    assert user.texts() == [RIGA]
    assert not hosted.requests


def test_a_users_own_export_adds_nothing_even_by_way_of_a_copy(user, outsider):
    user.say("I live in Ghent.")
    user.add("User rows on Sundays.")
    before = held(user)
    bring(outsider, user.call("GET", "/export"))
    assert [bring(user, source.call("GET", "/export"))["added"] for source in (user, outsider)] == [0, 0]
    assert held(user) == before


def test_beside_other_data_it_goes_through_the_gate(user, outsider):
    user.say("I live in Ghent.", id="1", at="2025-01-01T10:00:00Z")
    outsider.say("I live in Lyon now.", id="1", at="2025-06-01T10:00:00Z")
    for one in (user, outsider):
        one.add("User rows on Sundays.")
    export = outsider.call("GET", "/export")
    assert [bring(user, export)["added"] for _ in range(2)] == [3, 0]
    assert sorted(user.texts()) == sorted(outsider.texts())
    assert stored(user) == ["I live in Ghent.", "I live in Lyon now."]


def test_a_retry_goes_on_with_the_gate_after_the_engine_failed(user, export, monkeypatch):
    user.add("User lives in Ghent.", at="2020-01-01T00:00:00Z")
    with monkeypatch.context() as patch:
        patch.setattr("api.formats.importing.reconcile", Mock(side_effect=EngineError("Down.", retry=True)))
        refusal(user, export, 503)
    bring(user, export)
    assert "User lives in Ghent." in user.texts("/memories?status=superseded")


def test_a_later_export_brings_the_change(user, outsider):
    user.say("I live in Ghent.", at="2025-01-01T10:00:00Z")
    bring(outsider, user.call("GET", "/export"))
    user.say("I live in Lyon now.")
    bring(outsider, user.call("GET", "/export"))
    assert outsider.texts("/memories?status=all") == user.texts("/memories?status=all")
    assert outsider.texts() == user.texts()


def test_what_was_erased_does_not_come_back(user, export):
    bring(user, export)
    user.add("User collects harmonicas.")
    own = user.call("GET", "/export")
    for memory in user.list("/memories"):
        if "walnuts" not in memory["content"]:
            user.call("DELETE", f"/memories/{memory['id']}")
    assert [bring(user, file)["added"] for file in (export, own)] == [0, 0]
    assert not re.search("Riga|Tartu|harmonica", str(user.call("GET", "/export")))


def test_a_masked_message_can_still_be_retried_on_the_copy(user, outsider):
    message = {"role": "user", "id": "m", "content": "My password is hunter2!x9."}
    user.ingest([message])
    bring(outsider, user.call("GET", "/export"))
    outsider.ingest([message])
    assert stored(outsider) == stored(user) != [message["content"]]


def _circle(export):
    (link,) = export["links"]
    export["memories"][1]["status"] = "superseded"
    export["links"].append(link | {"id": link["id"].replace("0005", "0009"), "old": link["new"], "new": link["old"]})


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda export: export.update(version=2, novel=[1]), "version 2"),
        (lambda export: export.pop("version"), "lacks its version"),
        (lambda export: export.update(memorys=export.pop("memories")), "memorys"),
        (lambda export: export.update(links={}), "links, row 1"),
        (lambda export: export["memories"][1].update(importance=7), "memories, row 2: importance"),
        (lambda export: export["memories"][1].update(content="a\x00"), "memories, row 2: content"),
        (lambda export: export["memories"][1].update(constraints=[{"kind": "x"}]), "memories, row 2: constraints"),
        (lambda export: export["memories"][0].update(status="active"), "memories, row 1"),
        (lambda export: export["memories"].pop(), "sources, row 2: its memory"),
        (lambda export: export["messages"][0].pop("at"), "messages, row 1: at"),
        (lambda export: export["messages"][0].update(content="Hi"), "sources, row 1: its quote"),
        (lambda export: export["messages"][1].update(id=11), "used twice"),
        (lambda export: export["messages"][1].update(key="a"), "one_message_for_an_id"),
        (_circle, "cannot succeed itself"),
    ],
)
def test_a_damaged_export_is_refused_and_changes_nothing(user, export, damage, cause):
    damage(export)
    assert cause in refusal(user, export)
    assert user.person is None


def test_an_export_that_is_cut_off_or_written_into_is_refused(user):
    whole = VERSION_1.read_bytes()
    assert "damaged" in refusal(user, whole[: whole.index(b'  "links"')])
    assert "damaged" in refusal(user, b"// mine\n" + whole)
    assert user.person is None
