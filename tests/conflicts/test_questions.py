from datetime import timedelta

from django.utils import timezone

from tests.queues import dispute, waiting


def confirm(user, query, days=0):
    return user.post("/context", query=query, at=(timezone.now() + timedelta(days)).isoformat())["confirm"]


def test_a_relevant_pending_item_is_in_the_block_and_an_unrelated_one_is_not(user):
    user.say("I might take up the cello, not sure yet.")
    assert confirm(user, "How do I descale a kettle?") == []
    context = user.post("/context", query="Where could I rent a cello?")
    (item,) = context["confirm"]
    assert item["kind"] == "pending" and item["question"] in context["text"]


def test_an_item_is_asked_about_once_a_day_but_a_repeated_call_gets_it_again(user):
    waiting(user, "User may take up the cello.")
    assert confirm(user, "Where could I rent a cello?") == confirm(user, "Where could I rent a cello?") != []
    assert confirm(user, "Is the cello hard to learn?") == []
    assert len(confirm(user, "Is the cello hard to learn?", days=2)) == 1


def test_at_most_two_things_are_asked(user):
    for size in ("small", "carbon", "rented"):
        waiting(user, f"User may get a {size} cello.")
    assert len(confirm(user, "Which cello should I get?")) == 2


def test_a_dispute_is_one_question_that_names_both_sides(user):
    dispute(user, "User rents a flat in Ghent.", "User rents a flat in Bruges.")
    (item,) = confirm(user, "Where do I rent a flat?")
    assert item["kind"] == "dispute" and "Ghent" in item["question"] and "Bruges" in item["question"]


def test_a_state_goes_stale_sooner_than_a_fact(user):
    user.add("User is repainting the hallway.", type="state")
    user.add("User keeps two goats.")
    assert confirm(user, "How is my hallway painting going?") == confirm(user, "Do I keep goats?", days=30) == []
    (item,) = confirm(user, "How is my hallway painting going?", days=30)
    assert item["kind"] == "stale" and "You are repainting" in item["question"]
    assert confirm(user, "Do I keep goats?", days=400)[0]["kind"] == "stale"
