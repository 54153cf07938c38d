"""Whatever the order of arrival, edits, splits and undos, chains stay sound and the latest word is in force."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

CITIES = ["Graz", "Turin", "Ghent", "Bergen", "Cork", "Lyon", "Malaga"]
START = datetime(2025, 1, 1, tzinfo=UTC)

quick = settings(
    max_examples=20, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def say_move(user, city, week):
    user.say(f"I live in {city} now.", at=(START + timedelta(weeks=week)).isoformat(), conversation=str(week))


def assert_sound(user):
    """The database checks status against links, and cycles, after every call; this checks what callers see."""
    memories = {memory["id"]: memory for memory in user.list("/memories?status=all")}
    disputed = {side["id"] for one in user.list("/conflicts?open=true") for side in (one["old"], one["new"])}
    for memory in memories.values():
        assert memory["sources"]
        assert memory["disputed"] == (memory["id"] in disputed)
        assert (memory["status"] == "superseded") == bool(memory["valid_until"])
        while memory["superseded_by"]:
            memory = memories[memory["superseded_by"]]
        assert memory["status"] == "active"


@quick
@given(moves=st.lists(st.sampled_from(CITIES[:4]), min_size=2, max_size=6).flatmap(
    lambda cities: st.permutations(list(enumerate(cities)))
))  # fmt: skip
def test_the_last_thing_said_is_in_force_whatever_the_order_of_arrival(api, moves):
    user = api.user()
    for week, city in moves:
        say_move(user, city, week)
    assert user.texts() == [f"User lives in {max(moves)[1]} now."]
    assert_sound(user)


@quick
@given(moves=st.permutations(list(enumerate(CITIES[:5]))))
def test_versions_hold_one_after_another_whatever_the_order_of_arrival(api, moves):
    user = api.user()
    for week, city in moves:
        say_move(user, city, week)
    versions = sorted(user.list("/memories?status=all"), key=lambda memory: memory["stated_at"])
    assert all(earlier["valid_until"] == later["stated_at"] for earlier, later in pairwise(versions))


@quick
@given(steps=st.lists(st.tuples(st.sampled_from(["new", "old", "both", "edit", "split", "undo"]), st.integers(0, 5)),
    min_size=3, max_size=8))  # fmt: skip
def test_decisions_keep_chains_sound_and_undoing_them_all_restores_the_start(api, steps):
    user = api.user()
    for week, city in enumerate(CITIES[:3]):
        say_move(user, city, week)
    history = [(None, user.list("/memories?status=all"))]

    def undo():
        decision, _ = history.pop()
        user.post(f"/decisions/{decision}/undo")
        assert user.list("/memories?status=all") == history[-1][1]

    for number, (step, choice) in enumerate(steps):
        if step == "undo":
            if len(history) > 1:
                undo()
        elif decide(user, step, choice, number):
            history.append((user.list("/decisions")[-1]["id"], user.list("/memories?status=all")))
        assert_sound(user)
    while len(history) > 1:
        undo()


def decide(user, step, choice, number):
    """Whether the decision was accepted. If it was, what it chose must be in force."""
    active, conflicts = user.list("/memories"), user.list("/conflicts")
    path, conflict = "/memories/" + active[choice % len(active)]["id"], conflicts[choice % len(conflicts)]
    if step == "edit":
        wanted = [f"User rents flat {number} in {CITIES[3 + number % 4]}."]
        response = user.send("PATCH", path, {"content": wanted[0]})
    elif step == "split":
        wanted = []
        response = user.send("POST", path + "/split", {"parts": [f"User owns {number + 2} hens.", "User likes jazz."]})
    else:
        wanted = [conflict[side]["content"] for side in ("old", "new") if step in (side, "both")]
        response = user.send("POST", f"/conflicts/{conflict['id']}/resolve", {"keep": step})
    assert response.status_code in (200, 409)
    assert response.status_code == 409 or set(wanted) <= set(user.texts())
    return response.status_code == 200
