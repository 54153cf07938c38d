import pytest

from memories.language.english import EnglishReader

reader = EnglishReader()


@pytest.mark.parametrize(
    ("sentence", "parts"),
    [
        ("User lives in Graz and works as a vet.", ["User lives in Graz.", "User works as a vet."]),
        (
            "User loves rowing, hates golf and keeps hens.",
            ["User loves rowing.", "User hates golf.", "User keeps hens."],
        ),
        ("User's wife is a vet and she works nights.", ["User's wife is a vet.", "User's wife works nights."]),
        ("User has asthma; they carry an inhaler.", ["User has asthma.", "User carries an inhaler."]),
        ("Mira is vegan but their son eats fish.", ["Mira is vegan.", "Mira's son eats fish."]),
        ("User does not drink and does not smoke.", ["User does not drink.", "User does not smoke."]),
        ("Lives in Osaka and has a dog", ["Lives in Osaka.", "Has a dog."]),
    ],
)
def test_a_compound_sentence_is_split_with_its_subjects_restored(sentence, parts):
    assert reader.split(sentence) == parts


@pytest.mark.parametrize(
    "sentence",
    [
        "User likes salt and vinegar crisps.",
        "User owns a bed and breakfast in Devon.",
        "User wants to learn to read and write Thai.",
        "User and their wife run a cafe.",
        "User chose Postgres because Oracle cost too much.",
    ],
)
def test_the_word_and_does_not_make_a_compound(sentence):
    assert reader.split(sentence) == [sentence]


@pytest.mark.parametrize(
    ("sentence", "described"),
    [
        ("The user has been learning Czech.", ("User", "learn")),
        ("On Fridays User's aunt plays bridge.", ("User's aunt", "play")),
        ("Mira is allergic to wasps.", ("Mira", "be allergic")),
        ("User wants to give up sugar.", ("User", "give up")),
    ],
)
def test_a_sentence_is_described_by_its_subject_and_action(sentence, described):
    assert reader.describe(sentence) == described


@pytest.mark.parametrize(
    ("sentence", "question"),
    [
        ("User's sister may sell her flat.", "Is it right that your sister will sell her flat?"),
        ("User probably needs a new van.", "Is it right that you need a new van?"),
        ("User is thinking about selling their van.", "Have you decided to sell your van?"),
        ("He is moving soon.", 'Who do you mean by "he" in "he is moving soon"?'),
    ],
)
def test_a_doubt_becomes_a_question_to_the_user(sentence, question):
    assert reader.ask(sentence) == question


@pytest.mark.parametrize(
    ("text", "negated"),
    [("i havent paid", True), ("I can’t swim", True), ("I can't wait to swim", False), ("No, I swim", False)],
)
def test_only_a_real_denial_is_a_negation(text, negated):
    assert reader.is_negated(text) == negated


@pytest.mark.parametrize(
    ("text", "first_person"),
    [
        ("User sold my car.", True),
        ('User read "I Capture the Castle".', False),
        ("User studies World War I in the US.", False),
        ("User loves My Neighbor Totoro.", False),
    ],
)
def test_titles_and_quotations_are_not_first_person(text, first_person):
    assert reader.is_first_person(text) == first_person


@pytest.mark.parametrize(
    ("hedged", "firm"),
    [
        ("User might move to Graz in May.", "User will move to Graz in May."),
        ("User's lease probably ends in June.", "User's lease ends in June."),
        ("Maybe User will retrain at some point.", "User will retrain."),
        ("There is a chance User will sell the van.", "User will sell the van."),
        ("User thinks they might be lactose intolerant.", "User is lactose intolerant."),
        ("User does not think they will renew.", "User will not renew."),
        ("User's twins may have asthma.", "User's twins have asthma."),
        ("User might not need a visa.", "User does not need a visa."),
        ("User is thinking about getting a dog.", "User has decided to get a dog."),
        ("User could not sleep in May.", "User could not sleep in May."),
    ],
)
def test_a_confirmed_sentence_loses_its_hedge_and_nothing_else(hedged, firm):
    assert reader.affirm(hedged) == firm
