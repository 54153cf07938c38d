from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memories.answering.evidence import Evidence
from memories.answering.questions import read_question
from memories.answering.rules import rule_on
from memories.language.constraints import read_constraints
from memories.language.listener import to_listener

NOW = datetime(2026, 5, 4, tzinfo=UTC)
KNOWN = [
    "User's storage unit is number 58.",
    "User's uncle is a locksmith.",
    "User's uncle lives in Varna.",
    "User's ferry leaves at 07:40.",
    "User bought their canoe in 2019.",
    "User is allergic to wasps.",
    "User is allergic to codeine.",
    "User takes 5mg of ramipril daily.",
    "User does not eat seafood.",
    "User cannot stand mushrooms.",
    "User's parrot is called Mango.",
    "User plays the oboe.",
    "用户的物业费是每月320元。",
    "用户的外婆今年91岁。",
    "用户的摩托车是黑色的。",
    "用户因为离家太远辞职了。",
]


def answer(query):
    evidence = [Evidence(text, read_constraints(text, NOW)) for text in KNOWN]
    ruling = rule_on(read_question(query, NOW), evidence, lambda one, other: 0)
    return ruling and ruling.text


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Remind me, what's my storage unit number?", "Your storage unit is number 58."),
        ("Where does my uncle live?", "Your uncle lives in Varna."),
        ("What time is the ferry?", "Your ferry leaves at 07:40."),
        ("When did I buy the canoe?", "You bought your canoe in 2019."),
        ("What am I allergic to?", "You are allergic to wasps. You are allergic to codeine."),
        ("What medication do I take?", "You take 5mg of ramipril daily."),
        ("What food do I dislike?", "You cannot stand mushrooms."),
        ("Do I play the oboe?", "Yes. You play the oboe."),
        ("Do I eat seafood?", "No. You do not eat seafood."),
        ("Can I have prawns?", "You do not eat seafood."),
        ("物业费多少钱？", "你的物业费是每月320元。"),
        ("我姥姥多大年纪了？", "你的外婆今年91岁。"),
        ("我为什么辞职？", "你因为离家太远辞职了。"),
        ("How old is my grandma?", "From what you told me: 你的外婆今年91岁。"),
    ],
)
def test_the_statement_that_answers_is_said_to_the_user(query, expected):
    assert expected in answer(query)


@pytest.mark.parametrize(
    "query",
    [
        "Where do I live?",
        "Where does my aunt live?",
        "How old is my uncle?",
        "When does the ferry arrive?",
        "When did I sell the canoe?",
        "What colour is my parrot?",
        "What sport do I play?",
        "Am I allergic to cats?",
        "What is the history of Varna?",
        "Which canoe should I buy?",
        "水费多少钱？",
        "我多大了？",
        "我的摩托车多少钱？",
    ],
)
def test_a_statement_that_is_only_near_is_no_answer(query):
    assert answer(query) is None


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("User usually walks their dog and feeds it.", "You usually walk your dog and feed it."),
        ("Ove is User's landlord.", "Ove is your landlord."),
        ("User's sister says that the users like her app.", "Your sister says that the users like her app."),
        ("用户的产品有三万用户。", "你的产品有三万用户。"),
    ],
)
def test_only_the_user_becomes_you(statement, said):
    assert to_listener(statement) == said


def test_a_later_change_that_the_judge_missed_comes_first():
    said = ["User's roof inspection is on 3 June.", "The council moved the inspection to 9 June."]
    evidence = [Evidence(text, read_constraints(text, NOW), said=order) for order, text in enumerate(said)]
    ruling = rule_on(read_question("When is the roof inspection?", NOW), evidence, lambda one, other: 0)
    assert ruling.text.startswith(said[1])


def test_a_speakers_name_alone_is_no_answer():
    evidence = [Evidence("Nils painted a fence on 3 June.", [], speaker="Nils", around="I got hurt.")]
    assert rule_on(read_question("When did Nils get hurt?", NOW), evidence, lambda one, other: 0) is None


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.text(max_size=6) | st.sampled_from(["what ", "my ", "几", "吗", "is ", "of ", "5 May", "?"])).map(
        "".join
    )
)
def test_any_text_can_be_asked(query):
    assert (answer(query) or "x").strip()
