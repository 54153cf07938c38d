from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memories.language.english import EnglishReader
from memories.language.reader import Cue
from memories.statements import MAX_STATEMENT_CHARACTERS, Turn

NOW = datetime(2026, 5, 4, tzinfo=UTC)
reader = EnglishReader()


def user(text, name=""):
    return Turn("user", text, NOW, name)


def assistant(text):
    return Turn("assistant", text, NOW)


def read(text, *earlier):
    return reader.read(user(text), earlier)


def facts(text, *earlier):
    return [clause.content for clause in read(text, *earlier) if not clause.cues & {Cue.QUESTION, Cue.COMMAND}]


@pytest.mark.parametrize(
    ("said", "sentence"),
    [
        ("I study law and my tutor is strict", "User studies law."),
        ("i dont own a tv", "User does not own a tv."),
        ("I read and write Thai", "User reads and writes Thai."),
        ("I no longer coach the juniors", "User no longer coaches the juniors."),
        ("I've also got a kayak", "User also has a kayak."),
        ("When I travel, I always bring my pillow.", "When User travels, they always bring their pillow."),
        ("My wife and I run a cafe", "User and their wife run a cafe."),
        ("My aunt hates my beard", "User's aunt hates User's beard."),
        ("We're a family of five", "User is part of a family of five."),
        ("there are 3 of us", "There are 3 people in User's group."),
        ("Mum's flat is in Hull", "User's mum's flat is in Hull."),
        ("IM ALLERGIC TO BEES", "User is allergic to bees."),
        ("my sons allergic to eggs", "User's son is allergic to eggs."),
        ('My coworker said "I quit" today', 'User\'s coworker said "I quit" today.'),
        ("ok so btw, I should mention that I dockerize everything lol", "User dockerizes everything."),
        ("Honestly dog walking is my job", "Dog walking is User's job."),
    ],
)
def test_a_statement_is_rewritten_in_the_third_person(said, sentence):
    assert facts(said)[0] == sentence


def test_a_named_speaker_is_the_subject():
    [clause] = reader.read(user("I sold my boat.", name="Ravi"), [])
    assert (clause.content, clause.subject, clause.action) == ("Ravi sold their boat.", "Ravi", "sell")


@pytest.mark.parametrize(
    ("said", "sentences"),
    [
        ("order 17 came damaged i want a refund", ["Order 17 came damaged.", "User wants a refund."]),
        ("I fix bikes but can't ride one", ["User fixes bikes.", "User cannot ride one."]),
        ("dont like dill, cant eat gluten", ["User does not like dill.", "User cannot eat gluten."]),
        ("I'm a welder, married, two kids", ["User is a welder.", "User is married.", "User has two kids."]),
        ("we use Go for the API and Vue for the site", ["User uses Go for the API.", "User uses Vue for the site."]),
        ("Last year I left Rome and joined a band", ["Last year User left Rome.", "Last year User joined a band."]),
        ("My son, who is 8, plays the oboe", ["User's son plays the oboe.", "User's son is 8."]),
        ("my flight is booked, my hotel isnt", ["User's flight is booked.", "User's hotel is not booked."]),
        ("I'm painting the shed; about 60% done", ["User is painting the shed, about 60% done."]),
        ("I'm vegan and so is my son", ["User is vegan.", "User's son is vegan."]),
        ("i rent a loft and work nights", ["User rents a loft.", "User works nights."]),
        ("I got a tent (it was cheap)", ["User got a tent.", "User's tent was cheap."]),
        ("I'm allergic to:\n- kiwi\n- latex", ["User is allergic to kiwi.", "User is allergic to latex."]),
        ("Name: Jo Park\r\nDiet: vegan", ["User's name is Jo Park.", "User's diet is vegan."]),
    ],
)
def test_each_fact_gets_a_clause(said, sentences):
    assert facts(said) == sentences


@pytest.mark.parametrize(
    "said",
    [
        "I like salt and vinegar crisps",
        "I want to rest and read",
        "Neither I nor my wife drinks",
        "I have no idea what my blood type is",
        "I don't smoke or drink",
        "I used to smoke but quit in 2020",
        "we chose Postgres because Oracle cost too much",
        "i lost the book i was reading",
        "I think Ana and I are ready",
        "I paid the invoice (number 41) on time",
    ],
)
def test_one_fact_stays_whole(said):
    assert len(read(said)) == 1


def test_denials_in_a_row_are_facts_of_their_own():
    assert facts("I can't swim, don't drive") == ["User cannot swim.", "User does not drive."]


def test_a_clause_points_at_its_own_words():
    text = "Well, I keep goats, and my barn is old!"
    assert [text[clause.start : clause.end] for clause in read(text)] == ["I keep goats", "my barn is old"]


@pytest.mark.parametrize(
    ("said", "sentence"),
    [
        ("been rowing since May", "User has been rowing since May."),
        ("Not a fan of olives", "User is not a fan of olives."),
        ("No longer at the bank", "User is no longer at the bank."),
        ("currently reading Emma", "User is currently reading Emma."),
        ("allergic to wasps", "User is allergic to wasps."),
        ("roof repair: finished", "The roof repair is finished."),
        ("Dinner at 7 with Sam", "User has dinner at 7 with Sam."),
    ],
)
def test_a_left_out_subject_is_restored_only_where_it_is_clear(said, sentence):
    assert facts(said) == [sentence]


@pytest.mark.parametrize(
    ("said", "sentence"),
    [
        ("Can you suggest a gift for my niece Ada?", "User has a niece named Ada."),
        ("What should I pack for my trip to Peru in July?", "User has a trip to Peru in July."),
        ("Since I'm diabetic, which one is safest?", "User is diabetic."),
        ("As a pilot, how do I fix my sleep?", "User is a pilot."),
        ("is this ok given that i'm on warfarin", "User is on warfarin."),
        ("How do I oil the lathe I bought last month?", "User bought the lathe last month."),
        ("my gran turns 90 soon what should i get her", "User's gran turns 90 soon."),
    ],
)
def test_a_fact_is_found_inside_a_request(said, sentence):
    assert facts(said) == [sentence]


@pytest.mark.parametrize("said", ["Why does my code crash?", "Explain tides like I'm five", "could you shorten this"])
def test_a_plain_request_states_nothing(said):
    assert read(said)
    assert facts(said) == []


@pytest.mark.parametrize(
    ("said", "sentence"),
    [
        ("remind me to feed the fish at 9", "User wants to be reminded to feed the fish at 9."),
        ("Could you book a table for 4?", "User wants to book a table for 4."),
        ("please don't call me before 10am", "User does not want to be called before 10am."),
        ("from now on reply in spanish", "User wants the assistant to reply in Spanish from now on."),
        ("Move my dentist appointment to Friday", "User wants to move their dentist appointment to Friday."),
    ],
)
def test_a_request_that_sets_something_up_is_a_wish(said, sentence):
    [clause] = read(said)
    assert clause.content == sentence
    assert Cue.STANDING in clause.cues


@pytest.mark.parametrize(
    ("question", "reply", "sentence"),
    [
        ("Where do you live?", "utrecht", "User lives in Utrecht."),
        ("How many cars do you own?", "none", "User owns 0 cars."),
        ("How many kids do you have?", "2", "User has 2 kids."),
        ("What do you do for a living?", "electrician", "User is an electrician."),
        ("How old is your son?", "6", "User's son is 6 years old."),
        ("Can I have your order number?", "it's 88213", "User's order number is 88213."),
        ("What's the name of your shop?", "Brightloom", "The name of User's shop is Brightloom."),
        ("What date works for you?", "next friday", "Next Friday works for User."),
        ("Are you allergic to anything?", "shellfish", "User is allergic to shellfish."),
        ("Where are you flying to and when?", "Rome", "User is flying to Rome."),
        ("Do you smoke?", "No, never.", "User does not smoke."),
        ("Did you sign the form?", "yep", "User signed the form."),
        ("Do you still work at Acme?", "not anymore", "User no longer works at Acme."),
        ("Do you prefer tea or coffee?", "coffee please", "User prefers coffee."),
        ("Plans:\n1. Basic - $5\n2. Plus - $12\nWhich do you want?", "I'll take the second one", "User wants Plus."),
        ("Shall I remind you at 8?", "yes please", "User wants to be reminded at 8."),
    ],
)
def test_a_short_reply_is_completed_from_the_question(question, reply, sentence):
    [clause] = read(reply, assistant(question))
    assert clause.content == sentence
    assert Cue.REPLY in clause.cues


@pytest.mark.parametrize(
    ("question", "reply"),
    [("Do you need anything else?", "no"), ("Where do you live?", "Thanks, Max!"), ("What is your budget?", "idk")],
)
def test_what_answers_nothing_is_not_completed(question, reply):
    assert facts(reply, assistant(question)) == []


@pytest.mark.parametrize(
    ("before", "said", "sentence"),
    [
        ("My train is at 3pm on the 12th.", "oops, 4pm", "User's train is at 4pm on the 12th."),
        ("My budget is $500", "actually make that 700", "User's budget is $700."),
        ("I live in Austin", "sorry, I meant Boston", "User lives in Boston."),
        ("We have 12 guests", "14, not 12", "User has 14 guests."),
        ("Order me a large pizza every Friday", "make it medium", "medium pizza every Friday."),
        ("I'm moving to Oslo", "never mind, that's off", "User is no longer moving to Oslo."),
        ("I have 3 cats", "4 now", "User has 4 cats."),
        ("I like sushi", "and ramen", "User likes ramen."),
    ],
)
def test_a_follow_up_gives_the_whole_earlier_sentence(before, said, sentence):
    [clause] = read(said, user(before), assistant("Noted."))
    assert clause.content.endswith(sentence)
    assert Cue.FOLLOW_UP in clause.cues


def test_a_no_counts_even_when_a_remark_follows_it():
    asked = assistant("Are you still learning Welsh?")
    assert facts("no, I ran out of time", asked) == ["User is no longer learning Welsh.", "User ran out of time."]


def test_a_slip_corrected_in_the_same_breath_is_never_stated():
    assert facts("my exam is on monday, no wait, tuesday") == ["User's exam is on Tuesday."]


@pytest.mark.parametrize(
    ("said", "sentence"),
    [
        ("My uncle farms. He has gout.", "User's uncle has gout."),
        ("I bought a Kindle. It's broken.", "User's Kindle is broken."),
        ("I moved to Lyon and I work there", "User works in Lyon."),
    ],
)
def test_a_pronoun_is_replaced_by_what_it_stands_for(said, sentence):
    assert facts(said)[-1] == sentence


@pytest.mark.parametrize(
    ("said", "earlier"),
    [("He is moving.", []), ("Thanks, Lea. It was tough.", []), ("She is sweet.", [assistant("I love my cat.")])],
)
def test_a_pronoun_with_nothing_to_stand_for_is_vague(said, earlier):
    assert Cue.VAGUE in read(said, *earlier)[-1].cues


@pytest.mark.parametrize(
    ("said", "hedged"),
    [
        ("I'm selling the van, not sure yet", [True]),
        ("Not sure yet, but I'm selling the van", [True]),
        ("My lease ends in May, so I might move", [False, True]),
        ("I love figs, dates and maybe plums", [False]),
    ],
)
def test_a_hedge_marks_only_the_clause_that_it_qualifies(said, hedged):
    assert [Cue.HEDGED in clause.cues for clause in read(said)] == hedged


def test_a_supposition_covers_what_would_follow_from_it():
    clauses = read("Imagine I'm rich. I would buy a yacht. I live in Hull.")
    assert [Cue.HYPOTHETICAL in clause.cues for clause in clauses] == [True, True, False]


def test_a_long_sentence_is_cut_at_its_cause():
    said = (
        "I spent the whole of last winter restoring an old wooden sailing dinghy in a rented shed near the harbour "
        "because my late grandfather built boats of the same kind for the fishing families on the northern coast."
    )
    lengths = [len(sentence) for sentence in facts(said)]
    assert len(lengths) == 2
    assert max(lengths) <= MAX_STATEMENT_CHARACTERS


_WORDS = (
    "I i we my me you your he she it they that there the a and but or so because if since who which what not no never "
    "am is are was have has do did can will like love live work works went going been to in at for of with sister "
    "dog Ana Monday 3 $40 sorry meant make yes maybe please remind always first one 's n't ' \" , . ? ! : ( ) - \n 😀"
)
chat = st.lists(st.sampled_from(_WORDS.split(" ")), max_size=16).map(" ".join) | st.text(max_size=40)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(chat, chat, chat)
def test_any_text_gives_clauses_that_lie_within_it(text, own, asked):
    for clause in read(text, user(own), assistant(asked)):
        assert 0 <= clause.start < clause.end <= len(text)
        assert clause.content.strip()
    assert reader.split(text)
    assert reader.ask(text).endswith("?")
    assert reader.describe(text)[0]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    opening=st.sampled_from(["", "ok so ", "By the way, ", "honestly "]),
    subject=st.sampled_from(["I", "we", "my parents"]),
    denial=st.sampled_from(["", "don't ", "dont ", "never ", "can't ", "no longer "]),
    verb=st.sampled_from(["own", "rent", "need", "keep", "sell"]),
    number=st.integers(2, 10**7).map("{:,}".format) | st.decimals(1, 99, places=2).map(str),
    closing=st.sampled_from(["", ".", " lol", ", and I teach maths", " but my son is six"]),
)
def test_numbers_and_negations_are_kept(opening, subject, denial, verb, number, closing):
    sentence = facts(f"{opening}{subject} {denial}{verb} {number} acres{closing}")[0]
    assert sentence.endswith(f" {number} acres.")
    assert reader.is_negated(sentence) == bool(denial)
    assert not reader.is_first_person(sentence)
