import pytest

from memories.context.settings import ContextSettings
from memories.goals.cues import states_aim
from memories.models import AuditEntry
from memories.scope import person_scope
from memories.spaces import change_settings
from tests.fixtures import Api


@pytest.fixture
def runner(user):
    user.say("I'm training for a marathon.", "I hate treadmills.", "I hate coriander.", conversation="a")
    user.say("I prefer running before breakfast.", conversation="b")
    return user


def tendencies(user):
    (goal,) = user.list("/goals")
    return {tendency["text"]: tendency for tendency in goal["tendencies"]}


def path_of(user, word):
    (goal,) = user.list("/goals")
    (tendency,) = (tendency for text, tendency in tendencies(user).items() if word in text)
    return f"/goals/{goal['id']}/tendencies/{tendency['id']}"


@pytest.mark.parametrize(
    ("statement", "is_aim"),
    [
        ("User is saving up for a boat.", True),
        ("User wants to become a midwife.", True),
        ("User hopes to live by the sea someday.", True),
        ("User's goal is a black belt.", True),
        ("用户打算三年内还清房贷。", True),
        ("用户在备考注册会计师。", True),
        ("用户想学日语。", True),
        ("User is paying off their student loan.", True),
        ("User wants to have kids.", True),
        ("User plans to cycle across Peru in 2031.", True),
        ("用户想提升英语口语。", True),
        ("用户在为儿子攒学费钱，也在学钢琴。", True),
        ("User wants to quit the editor.", False),
        ("User needs to leave by 11 on 2027-02-03.", False),
        ("用户在养老机构当护工。", False),
        ("用户在创业园区租了工位。", False),
        ("用户主要研究医学影像。", False),
        ("用户在德国留学过两年。", False),
        ("User wants to pass the salt.", False),
        ("Life is about learning and growing.", False),
        ("User wants to order a pizza.", False),
        ("User no longer wants to learn Welsh.", False),
        ("User's niece is training for a triathlon.", False),
        ("用户在复旦大学工作。", False),
        ("用户不想考研。", False),
        ("用户要去超市买菜。", False),
    ],
)
def test_only_the_users_own_long_term_aims_are_goals(statement, is_aim):
    assert states_aim(statement) == is_aim


def test_a_dislike_from_another_field_is_no_tendency_though_said_just_after_the_goal(user):
    user.say("I'm saving for a boat.", "I hate broccoli.", "I don't want anything risky.", conversation="a")
    assert list(tendencies(user)) == ["User does not want anything risky."]


def test_a_goal_gathers_the_refusals_and_preferences_of_its_field_with_their_counts(runner):
    runner.say("I hate treadmills.", conversation="c")
    found = [
        (tendency["kind"], tendency["count"], len(tendency["sources"])) for tendency in tendencies(runner).values()
    ]
    assert found == [("refuses", 2, 2), ("prefers", 1, 1)] and "coriander" not in str(tendencies(runner))


def test_tendencies_join_the_context_only_when_the_goal_is_the_topic(runner):
    assert "treadmills" in runner.post("/context", query="Plan my marathon week", limit=1, conversation="z")["text"]
    assert "marathon" not in runner.post("/context", query="Do I like coriander?", limit=1)["text"]


def test_advice_on_a_goal_is_answered_with_its_tendencies(runner):
    answer = runner.post("/answer", query="How should I train for the marathon?")
    assert answer["tier"] == "goal" and "You hate treadmills." in answer["answer"] and len(answer["memories"]) == 3


def test_a_topic_is_a_goal_once_it_returns_but_friendly_questions_never_are(user):
    questions = ["Why is my sourdough so dense?", "How long should sourdough prove?", "Which flour suits sourdough?"]
    for day, question in enumerate(questions):
        assert user.list("/goals") == []
        user.say(question, "How was your garden party?", conversation=str(day))
    (goal,) = user.list("/goals")
    assert (goal["name"], goal["stated"], goal["count"]) == ("sourdough", False, 3)
    user.call("DELETE", f"/goals/{goal['id']}")
    user.say("Can sourdough be frozen?", conversation="later")
    assert user.list("/goals") == []


def test_a_correction_is_audited_and_lasts(runner):
    runner.call("PATCH", path_of(runner, "treadmills"), {"text": "Runs outdoors only"})
    runner.call("DELETE", path_of(runner, "breakfast"))
    runner.say("I hate treadmills.", "I prefer running before breakfast.", conversation="c")
    assert [(text, tendency["corrected"]) for text, tendency in tendencies(runner).items()] == [
        ("Runs outdoors only", True)
    ]
    with person_scope(runner.person):
        actions = set(AuditEntry.objects.of(runner.person).values_list("action", flat=True))
    assert {"correct_tendency", "remove_tendency"} <= actions


def test_a_correction_needs_a_curator_a_wording_and_the_right_user(runner, space, outsider):
    path = path_of(runner, "treadmills")
    outsider.say("I keep geese.")
    assert Api(space, can_curate=False).user("ana").send("DELETE", path).status_code == 403
    assert outsider.send("DELETE", path).status_code == 404
    assert runner.send("PATCH", path, {"text": " "}).status_code == 400


def test_goals_and_tendencies_go_with_their_memories(runner):
    runner.call("PATCH", path_of(runner, "treadmills"), {"text": "No belts indoors"})
    (goal,) = runner.list("/goals")
    runner.call("DELETE", f"/memories/{tendencies(runner)['No belts indoors']['memories'][0]}")
    assert len(tendencies(runner)) == 1 and "belts" not in str(runner.call("GET", "/export"))
    runner.call("PATCH", f"/memories/{goal['id']}", {"content": "User once watched a marathon."})
    assert runner.list("/goals") == []


def test_follow_ups_are_prepared_once_and_served_without_a_call(runner, space, hosted):
    context = ContextSettings(prepare_follow_ups=True)
    change_settings(space=space, settings=space.settings.model_copy(update={"context": context}), actor="test")
    question = "Where can I train when it rains?"
    hosted.script({"questions": [question]}, {"cited": [2], "answer": "Anywhere but on a treadmill."})
    runner.say("ok", "thanks")
    assert runner.list("/goals")[0]["follow_ups"] == [question]
    answer = runner.post("/answer", query=question)
    assert (answer["tier"], answer["answer"], len(hosted.requests)) == ("goal", "Anywhere but on a treadmill.", 2)
    runner.call("PATCH", f"/memories/{answer['memories'][0]['id']}", {"status": "archived"})
    assert runner.list("/goals")[0]["follow_ups"] == []
