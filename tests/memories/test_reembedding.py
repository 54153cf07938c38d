import numpy as np
import pytest
from django.apps import apps

from memories import reembedding
from memories.embedding import DEFAULT_MODEL, Encoder, encoder
from memories.language.blanking import BLANK, words_left
from memories.models import Message, Person
from memories.models.fields import VectorField
from memories.reembedding import embedded_columns, move_everyone
from memories.scope import across_users
from memories.store import locked
from memsite.runtime.installation import choose_model

SAME_WIDTH = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WIDER = "sentence-transformers/all-mpnet-base-v2"


def assert_all_vectors_are_of(model, user):
    """Return the names of the tables that had any."""
    person, tables = user.person, {one._meta.db_table: one for one in apps.get_models()}
    assert person.embedding_model == model
    filled = set()
    with across_users():
        for table, vector, text in embedded_columns():
            for words, stored in tables[table].objects.of(person).exclude(vector=None).values_list(text, vector):
                np.testing.assert_allclose(stored, encoder(model).encode([words_left(words)])[0], atol=1e-3)
                filled.add(table)
    return filled


def recalled(user, query):
    return [memory["content"] for memory in user.post("/recall", query=query)["memories"]]


@pytest.mark.parametrize("model", [SAME_WIDTH, WIDER])
def test_every_vector_moves_and_recall_and_the_gate_carry_on(user, model):
    user.say("I live in Lisbon.", "I am allergic to peanuts.", "I might move to Oslo.", "Maybe I will buy a canoe.")
    user.post(f"/pending/{user.list('/pending')[0]['id']}/reject")
    having_vectors = {
        one._meta.db_table for one in apps.get_models() for f in one._meta.fields if type(f) is VectorField
    }
    assert assert_all_vectors_are_of(DEFAULT_MODEL, user) == having_vectors
    assert "peanuts" in recalled(user, "Which food must I avoid?")[0]

    assert len(list(move_everyone(model=model))) == 1
    assert assert_all_vectors_are_of(model, user) == having_vectors
    assert "peanuts" in recalled(user, "Which food must I avoid?")[0]
    user.say("I now live in Porto.")
    assert [text for text in user.texts() if "Lisbon" in text] == []
    assert_all_vectors_are_of(model, user)


def test_new_users_get_the_model_at_once_and_a_run_that_was_cut_short_resumes(api):
    first, second, late = (api.user() for _ in range(3))
    first.add("User keeps bees")
    second.add("User keeps goats")
    choose_model(WIDER)
    next(move_everyone(model=WIDER))
    late.add("User keeps hens")
    for user, model in ((first, WIDER), (second, DEFAULT_MODEL), (late, WIDER)):
        assert assert_all_vectors_are_of(model, user)
        assert recalled(user, "What animals does the user keep?")
    assert list(move_everyone(model=WIDER)) == [second.person]


def test_what_is_written_or_blanked_while_vectors_are_computed_is_not_missed(user, monkeypatch):
    user.say("I keep bees.", "I am allergic to peanuts.")

    def write_then_lock(person):
        user.say("I own a canoe.")
        with across_users():
            Message.objects.of(person).filter(content__contains="bees").update(content=f"I keep {BLANK * 4}.")
        return locked(person)

    monkeypatch.setattr(reembedding, "locked", write_then_lock)
    list(move_everyone(model=WIDER))
    assert_all_vectors_are_of(WIDER, user)
    assert "canoe" in recalled(user, "Do I have a boat?")[0]


def test_a_long_history_is_embedded_in_batches_with_no_lock_held(user, monkeypatch):
    user.ingest([{"role": "assistant", "content": f"Step {number}."} for number in range(25)])
    events, encode = [], Encoder.encode
    monkeypatch.setattr(reembedding, "BATCH_ROWS", 10)
    monkeypatch.setattr(reembedding, "locked", lambda person: events.append("lock") or locked(person))
    monkeypatch.setattr(Encoder, "encode", lambda self, texts: events.append(len(texts)) or encode(self, texts))
    list(move_everyone(model=SAME_WIDTH))
    assert events == [10, 10, 5, "lock"]


def test_a_user_who_is_erased_meanwhile_is_passed_over(user, monkeypatch):
    user.say("I keep bees.")
    monkeypatch.setattr(reembedding, "locked", lambda person: user.call("DELETE") or locked(person))
    assert list(move_everyone(model=SAME_WIDTH)) == []
    with across_users():
        assert not Person.objects.across_users().exists()
