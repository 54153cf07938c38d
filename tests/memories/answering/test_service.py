from memories.models import Tally
from memories.recall.usage import usage


def ask(user, query, **more):
    return user.post("/answer", query=query, **more)


def test_an_answer_cites_its_memory_and_each_tier_is_counted(user, space):
    user.say("My allotment costs £64 a year.")
    answer = ask(user, "How much is my allotment?")
    assert (answer["answer"], answer["grounded"], answer["tier"]) == ("Your allotment costs £64 a year.", True, "rules")
    assert answer["memories"][0]["sources"][0]["quote"].startswith("My allotment")
    assert ask(user, "我的护照号是多少？") == {
        "answer": "我没有相关信息。",
        "grounded": False,
        "tier": "rules",
        "memories": [],
    }
    usage.flush()
    tiers = Tally.objects.filter(space=space, name__startswith="tier:")
    assert dict(tiers.values_list("name", "count")) == {"tier:rules": 1, "tier:none": 1}


def test_an_unknown_user_has_no_answers(user):
    assert ask(user, "Where do I live?")["answer"] == "I don't have that information."


def test_two_facts_are_joined_by_a_name(user):
    user.add("User's accountant is called Wendell.")
    user.add("Wendell lives in Truro.")
    answer = ask(user, "Where does my accountant live?")
    assert "Truro" in answer["answer"] and len(answer["memories"]) == 2
    assert not ask(user, "Where do I live?")["grounded"]


def test_what_the_assistant_supposed_is_no_answer_but_what_it_listed_is(user):
    said = "Your budget is probably $900.\nThe Kestrel costs $740."
    user.ingest([{"role": "assistant", "content": said, "conversation": "c"}])
    assert "$740" in ask(user, "How much is the Kestrel?", conversation="c")["answer"]
    assert not ask(user, "What is the budget?", conversation="c")["grounded"]


def test_a_recheck_shows_the_words_and_the_date_behind_the_last_answer(user):
    user.say("My allotment costs £64 a year.", "I keep two goats.", at="2026-02-11T09:00:00Z")
    assert not ask(user, "Did you get that wrong?", conversation="elsewhere")["grounded"]
    ask(user, "How much is my allotment?")
    assert "On 2026-02-11 you said: “My allotment costs £64 a year" in ask(user, "Did you get that wrong?")["answer"]
    assert "two goats" in ask(user, "Are you sure about the goats?")["answer"]


def test_a_recheck_looks_behind_what_the_assistant_just_claimed(user):
    user.say("我的装修预算是15万。", "我养了两只鹦鹉。", at="2026-02-11T09:00:00Z")
    user.ingest([{"role": "assistant", "content": "按你20万的装修预算来算。", "conversation": "c"}])
    assert "你在2026-02-11说过：“我的装修预算是15万" in ask(user, "你是不是记错了？", conversation="c")["answer"]


def test_a_hosted_model_is_asked_last_and_may_not_invent_numbers(user, request):
    user.add("User's allotment costs £64 a year.")
    model = request.getfixturevalue("hosted")
    assert ask(user, "How much is my allotment?")["tier"] == "rules" and not model.requests
    model.script({"cited": [1], "answer": "At £64, hardly."}, {"cited": [1], "answer": "At £640, yes."})
    good, bad = (ask(user, "Would you call my allotment a luxury?") for _ in range(2))
    assert (good["tier"], good["answer"], len(good["memories"])) == ("model", "At £64, hardly.", 1)
    assert not bad["grounded"] and "640" not in bad["answer"]
