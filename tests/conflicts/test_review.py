from datetime import timedelta

import pytest
import time_machine
from django.core.management import call_command
from django.utils import timezone

from conflicts.pending import expire_pending
from memories.space_settings import SpaceSettings
from memories.spaces import change_settings
from tests.conflicts.test_admission import JANUARY, JULY, MAY, finds
from tests.fixtures import Api
from tests.scripted_model import proposal

GRAZ, TURIN = "User lives in Graz.", "User lives in Turin now."
WHOLE = "User lives in Graz, teaches geography and has two daughters."


@pytest.fixture
def conflict(user):
    user.add(GRAZ, at=JANUARY)
    (conflict,) = user.post("/memories", content=TURIN, at=MAY)["conflicts"]
    return f"/conflicts/{conflict['id']}"


def state(user):
    conflicts = [conflict | {"version": None} for conflict in user.list("/conflicts")]
    return user.list("/memories?status=all"), user.list("/pending"), conflicts


def undo_last(user):
    decision = [decision for decision in user.list("/decisions") if not decision["undone"]][-1]
    return user.send("POST", f"/decisions/{decision['id']}/undo")


@pytest.mark.parametrize(
    ("choice", "left"),
    [
        ({"keep": "new"}, [TURIN]),
        ({"keep": "old"}, [GRAZ]),
        ({"keep": "both", "dimension": "season"}, [GRAZ, TURIN]),
        ({"keep": "merged", "content": "User winters in Turin."}, ["User winters in Turin."]),
    ],
)
def test_every_choice_takes_effect_and_can_be_undone(user, conflict, choice, left):
    before = state(user)
    assert user.post(conflict + "/resolve", **choice)["judge"] == "operator"
    assert user.texts() == left
    user.post(conflict + "/undo")
    assert state(user) == before


def test_undo_goes_back_one_decision_at_a_time(user, conflict):
    user.post(conflict + "/resolve", keep="old")
    user.post(conflict + "/resolve", keep="both")
    assert [user.post(conflict + "/undo")["verdict"] for _ in range(2)] == ["keep_old", "supersede"]
    assert user.send("POST", conflict + "/undo").status_code == 409


def test_undo_opens_a_dispute_again(user, hosted):
    hosted.script(finds("unsure", "Graz"))
    user.add(GRAZ)
    path = "/conflicts/" + user.post("/memories", content=TURIN)["conflicts"][0]["id"]
    assert not user.post(path + "/resolve", keep="new")["new"]["disputed"]
    undone = user.post(path + "/undo")
    assert (undone["open"], undone["old"]["disputed"], undone["new"]["disputed"]) == (True, True, True)


def test_a_decision_on_a_changed_conflict_writes_nothing(user, conflict):
    seen = user.list("/conflicts")[0]["version"]
    user.post(conflict + "/resolve", keep="old", version=seen)
    user.post(conflict + "/undo")
    response = user.send("POST", conflict + "/resolve", {"keep": "both", "version": seen})
    assert response.json()["error"]["code"] == "stale"
    assert user.texts() == [TURIN]


@pytest.mark.parametrize("step", ["resolve", "undo"])
def test_a_later_change_that_stands_in_the_way_is_named(user, conflict, step):
    user.post(conflict + "/resolve", keep="new")
    user.add("User lives in Ghent now.")
    response = user.send("POST", f"{conflict}/{step}", {"keep": "old"})
    assert response.status_code == 409
    assert "Ghent" in response.json()["error"]["message"]


def test_a_decision_outranks_what_was_said_before_it_and_nothing_after(user, conflict):
    user.post(conflict + "/resolve", keep="old")
    user.say("I live in Ghent now.", at=JULY)
    assert user.texts() == [GRAZ]
    user.say("I live in Bergen now.")
    assert user.texts() == ["User lives in Bergen now."]


def test_a_repeat_does_not_undo_keep_both(user, conflict):
    user.post(conflict + "/resolve", keep="both", dimension="season")
    user.say("I live in Turin now.")
    assert user.texts() == [GRAZ, TURIN]


def test_a_plain_key_cannot_decide(user, conflict, space):
    plain = Api(space, can_curate=False).user(user.name)
    assert plain.list("/conflicts")
    assert plain.send("POST", conflict + "/resolve", {"keep": "old"}).status_code == 403


def test_a_split_narrows_each_part_to_its_own_words(user, hosted):
    said = "I teach geography, and I have two daughters."
    hosted.otherwise = {"findings": []}
    hosted.script({"statements": [proposal(said, "User is a geography teacher with two daughters.")]})
    user.say(said)
    (whole,) = user.list("/memories")
    parts = user.post(f"/memories/{whole['id']}/split", parts=["User teaches geography.", "User has two daughters."])
    first, second = (part["sources"][0]["quote"] for part in parts["memories"])
    assert ("geography" in first, "daughters" in first, "geography" in second) == (True, False, False)


def test_a_part_that_is_already_known_is_not_stored_twice(user):
    known, whole = user.add("User teaches geography."), user.add(WHOLE)
    parts = user.post(f"/memories/{whole['id']}/split", parts=[GRAZ, "User teaches geography."])["memories"]
    assert parts[1]["id"] == known["id"]
    assert len(user.texts()) == 2


def test_split_keep_whole_and_edit_can_be_undone(user):
    path = "/memories/" + user.add(WHOLE)["id"]
    before = state(user)
    for method, step, body in [
        ("POST", "/split", user.call("GET", path + "/split")),
        ("POST", "/keep-whole", None),
        ("PATCH", "", {"content": GRAZ}),
    ]:
        user.call(method, path + step, body)
        assert not user.list("/memories?compound=true")
        assert undo_last(user).status_code == 200
        assert state(user) == before


def test_undo_never_loses_what_was_said_again_since(user):
    path = "/memories/" + user.add(WHOLE)["id"]
    user.post(path + "/split", parts=[GRAZ, "User teaches geography."])
    user.say("I teach geography.")
    assert "said again" in undo_last(user).json()["error"]["message"]


@pytest.mark.parametrize("step", ["confirm", "reject"])
def test_a_decided_pending_item_can_be_put_back(user, step):
    user.say("Maybe I will buy a piano, not sure.")
    before = state(user)
    path = f"/pending/{before[1][0]['id']}/{step}"
    user.post(path)
    assert user.send("POST", path).status_code == 409
    assert len(user.texts()) == (step == "confirm")
    undo_last(user)
    assert state(user) == before


@pytest.mark.parametrize(
    ("said", "kept"),
    [("I might buy a piano, not sure.", "User will buy a piano."), ("我可能会换工作，还没定", "用户会换工作。")],
)
def test_a_confirmed_item_loses_its_hedge(user, said, kept):
    user.say(said)
    assert user.post(f"/pending/{user.list('/pending')[0]['id']}/confirm")["memory"]["content"] == kept


def test_a_rejected_item_stays_away_until_it_is_said_firmly(user):
    user.say("Maybe I will buy a piano, not sure.")
    user.post(f"/pending/{user.list('/pending')[0]['id']}/reject")
    user.say("Maybe I will buy a piano, not sure.")
    assert not user.list("/pending")
    user.say("I bought a piano.")
    assert user.texts() == ["User bought a piano."]


def test_unanswered_items_expire(user, space):
    user.say("Maybe I will buy a piano, not sure.", at=JANUARY)
    assert expire_pending(space) == 0
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert expire_pending(space) == 1
    assert not user.list("/pending")


def test_the_local_judge_learns_from_an_overrule_in_its_space(api, user, outsider):
    def moves(one):
        one.add("User's desk is on floor 3.", at=JANUARY)
        return one.post("/memories", content="User's desk is on floor 5 now.", at=MAY)["conflicts"][0]

    user.post(f"/conflicts/{moves(user)['id']}/resolve", keep="both", dimension="building")
    assert moves(api.user("ben"))["verdict"] == "coexist"
    assert moves(outsider)["verdict"] == "supersede"


@pytest.mark.parametrize("shared", [False, True])
def test_a_prompt_shows_other_users_corrections_only_if_the_space_opts_in(api, user, conflict, space, request, shared):
    user.post(conflict + "/resolve", keep="both")
    change_settings(space=space, settings=SpaceSettings(share_corrections=shared), actor="test")
    hosted = request.getfixturevalue("hosted")
    hosted.otherwise = {"findings": []}
    for text in ("User lives in Cork.", "User lives in Lyon."):
        api.user("ben").add(text)
    assert ("Graz" in str(hosted.requests[-1].data)) == shared


def test_replay_reports_agreement(user, conflict):
    user.post(conflict + "/resolve", keep="both")
    path = "/memories/" + user.add("User cycles to work, teaches geography and has two daughters.")["id"] + "/split"
    user.call("POST", path, user.call("GET", path))
    user.say("Maybe I will buy a piano, not sure.")
    user.post(f"/pending/{user.list('/pending')[0]['id']}/reject")
    assert call_command("replay", space="shop") == "Agreement: 67% (rejection 1/1, split 1/1, verdict 0/1)"


def test_the_callers_offset_decides_what_tomorrow_means_in_their_own_wording(user):
    late = "2026-05-09T22:30:00-07:00"  # already the 10th in the space's zone
    added = user.post("/memories", content="User sails tomorrow.", at=late)["memory"]
    user.say("My exam is tomorrow.", at=late)
    (exam,) = (memory for memory in user.list("/memories") if "exam" in memory["content"])
    edited = user.call("PATCH", f"/memories/{exam['id']}", {"content": "User's oral exam is tomorrow."})
    assert [memory["constraints"][0]["value"] for memory in (added, edited)] == ["2026-05-10"] * 2
