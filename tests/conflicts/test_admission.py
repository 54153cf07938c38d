"""The six outcomes. Where a test needs a particular verdict, a scripted hosted judge gives it."""

import pytest

from memories.models import Tally
from tests.scripted_model import proposal

JANUARY, MARCH, MAY, JULY = (f"2026-{month:02}-10T09:00:00Z" for month in (1, 3, 5, 7))


def finds(relation, about, dimension=None):
    """A judge's reply on whichever neighbour holds the words `about`."""

    def reply(request):
        numbers = [shown["number"] for shown in request.data["neighbours"] if about in str(shown)]
        found = {"relation": relation, "reason": "Scripted.", "dimension": dimension}
        return {"findings": [{"neighbour": number, **found} for number in numbers]}

    return reply


def by_text(user):
    return {memory["content"]: memory for memory in user.list("/memories?status=all")}


def test_a_change_supersedes_and_is_logged(user):
    user.say("I live in Graz.", at=JANUARY)
    user.say("I live in Turin now.", at=MAY)
    (conflict,) = user.list("/conflicts")
    assert (conflict["verdict"], conflict["judge"], conflict["open"]) == ("supersede", "local", False)
    assert conflict["old"]["superseded_by"] == conflict["new"]["id"]
    assert conflict["old"]["valid_until"] == MAY
    assert [memory["id"] for memory in user.list("/memories")] == [conflict["new"]["id"]]


def test_a_change_within_one_request_is_caught(user):
    user.ingest([{"role": "user", "content": text} for text in ("I live in Graz.", "I live in Turin now.")])
    (text,) = user.texts()
    assert "Turin" in text


def test_a_late_arrival_takes_its_place_in_history(user):
    for city, at in (("Graz", JANUARY), ("Turin", JULY), ("Ghent", MARCH)):
        user.add(f"User lives in {city} now.", at=at)
    intervals = [(memory["stated_at"], memory["valid_until"]) for memory in by_text(user).values()]
    assert sorted(intervals) == [(JANUARY, MARCH), (MARCH, JULY), (JULY, None)]


def test_a_repeat_outranks_what_was_said_between(user):
    for city, at in (("Graz", JANUARY), ("Graz", JULY), ("Turin", MARCH)):
        user.add(f"User lives in {city} now.", at=at)
    assert user.texts() == ["User lives in Graz now."]


def test_a_repeat_adds_a_source_and_importance(user):
    user.say("I restore old clocks.")
    before = user.list("/memories")[0]["importance"]
    user.say("I restore old clocks.")
    (memory,) = user.list("/memories")
    assert len(memory["sources"]) == 2
    assert memory["importance"] > before


def test_a_repeat_revives_an_archived_memory(user):
    memory = user.add("User restores old clocks.")
    user.call("PATCH", f"/memories/{memory['id']}", {"status": "archived"})
    assert not user.texts()
    assert user.add("User restores old clocks.")["id"] == memory["id"]
    assert user.texts() == ["User restores old clocks."]


def test_a_change_replaces_an_archived_memory_for_good(user):
    old = user.add("User lives in Graz.", at=JANUARY)
    user.call("PATCH", f"/memories/{old['id']}", {"status": "archived"})
    user.add("User lives in Turin now.", at=MAY)
    assert user.send("PATCH", f"/memories/{old['id']}", {"status": "active"}).status_code == 409


def test_a_restored_memory_is_judged_again(user, hosted):
    hosted.script({"findings": []}, finds("replaces", "tram"))
    old = user.add("User commutes by bus.", at=JANUARY)
    user.call("PATCH", f"/memories/{old['id']}", {"status": "archived"})
    user.add("User commutes by tram.", at=MAY)
    assert user.call("PATCH", f"/memories/{old['id']}", {"status": "active"})["status"] == "superseded"


def test_doubt_keeps_both_and_opens_a_conflict(user, hosted):
    hosted.script(finds("unsure", "bus"))
    user.add("User commutes by bus.")
    added = user.post("/memories", content="User commutes by tram.")
    assert added["memory"]["disputed"]
    assert added["conflicts"][0]["open"]
    assert [memory["disputed"] for memory in user.list("/memories")] == [True, True]


def test_a_dispute_ends_when_one_side_is_replaced(user, hosted):
    hosted.script(finds("unsure", "bus"), finds("replaces", "tram"))
    for way in ("bus", "tram", "bicycle"):
        user.add(f"User commutes by {way}.")
    assert not user.list("/conflicts?open=true")
    assert [memory["disputed"] for memory in user.list("/memories")] == [False, False]


def test_coexisting_memories_carry_their_dimension(user, hosted):
    hosted.script(finds("coexists", "bus", "weather"))
    user.add("User commutes by bus.")
    user.add("User commutes by bicycle.")
    assert [memory["dimension"] for memory in user.list("/memories")] == ["weather", "weather"]


def test_a_refinement_inherits_the_sources(user, hosted):
    hosted.script(
        {"statements": [proposal("I have a dog", "User has a dog.")]},
        {"statements": [proposal("My dog is a whippet", "User's dog is a whippet.")]},
        finds("refines", "has a dog"),
    )
    user.say("I have a dog.", "My dog is a whippet.")
    (memory,) = user.list("/memories")
    assert [source["quote"] for source in memory["sources"]] == ["I have a dog", "My dog is a whippet"]


def test_one_change_does_not_take_a_compound_memory_with_it(user, hosted):
    hosted.script(finds("replaces", "Graz"))
    assert user.add("User lives in Graz, teaches geography and has two daughters.")["compound"]
    (conflict,) = user.post("/memories", content="User lives in Turin.")["conflicts"]
    assert conflict["open"]
    assert len(user.texts()) == 2


@pytest.mark.parametrize(("relation", "sources"), [("confirms", 2), ("denies", 1)])
def test_a_later_message_settles_a_pending_item(user, hosted, relation, sources):
    doubt = {"reason": "Hedged.", "question": "Will you buy a piano?"}
    hosted.script(
        {"statements": [proposal("I may buy a piano", "User may buy a piano.", doubt=doubt)]},
        {"statements": [proposal("I made up my mind about the piano", "User made up their mind about the piano.")]},
        finds(relation, "may buy"),
    )
    user.say("I may buy a piano.")
    assert user.texts("/pending") == ["User may buy a piano."]
    user.say("I made up my mind about the piano.")
    assert not user.list("/pending")
    assert len(user.list("/memories")[0]["sources"]) == sources


def test_outcomes_are_counted(user):
    user.say("I live in Graz.", "I live in Graz.", "I live in Turin now.", "Maybe I will buy a piano, not sure.")
    counts = dict(Tally.objects.filter(name__startswith="outcome:").values_list("name", "count"))
    assert counts == {f"outcome:{name}": 1 for name in ("new", "duplicate", "supersede", "pending")}
