from memories.context import summaries
from memories.engines.local import LocalEngine
from memories.language.tokens import estimate_tokens
from memories.models import Conversation, Message
from memories.scope import person_scope
from memories.store import locked, raise_revision


def chatter(count, conversation="c"):
    return [
        {"role": role, "content": content, "conversation": conversation}
        for turn in range(count)
        for role, content in (("user", f"What comes after step {turn}?"), ("assistant", f"Then comes step {turn + 1}."))
    ]


def history(user, window, query="Go on with the steps", **more):
    return user.post("/context", query=query, conversation="c", window=window, **more)["history"]


def summary_of(user):
    with person_scope(user.person):
        return Conversation.objects.of(user.person).values_list("summary", "summarised_turns").get()


def test_a_short_conversation_comes_whole_even_before_the_worker_has_read_it(user):
    unspoken = [{"role": role, "content": "x", "conversation": "c"} for role in ("system", "tool")]
    user.post("/messages", messages=unspoken + chatter(2) + chatter(1, "other"))
    assert history(user, 8000) == [{"role": turn["role"], "content": turn["content"]} for turn in chatter(2)]


def test_older_turns_give_way_to_notes_and_the_whole_always_fits(user):
    user.say("Our kiln reaches 1260 degrees.", conversation="c")
    user.ingest(chatter(40))
    for window in (10, 60, 400, 1000):
        assert sum(estimate_tokens(turn["content"]) for turn in history(user, window)) <= window * 0.6
    notes, *recent = history(user, 500, "How hot does the kiln get?")
    assert notes["role"] == "user" and "1260" in notes["content"] and notes["content"].startswith("<memories>")
    assert [turn["content"] for turn in recent] == [turn["content"] for turn in chatter(40)[-len(recent) :]]


def test_what_no_longer_holds_leaves_the_notes(user):
    user.say("I live in Tartu.", "I live in Narva now.", conversation="c")
    user.ingest(chatter(30))
    notes = history(user, 600, "Where do I live?")[0]["content"]
    assert "Narva" in notes and "Tartu" not in notes


def test_a_last_turn_that_is_too_long_loses_its_middle(user):
    user.post("/messages", messages=[{"role": "user", "content": f"Begin {'字 ' * 5000}end", "conversation": "c"}])
    (turn,) = history(user, 500)
    assert (
        turn["content"].startswith("Begin")
        and turn["content"].endswith("end")
        and estimate_tokens(turn["content"]) <= 300
    )


def test_of_two_merged_devices_each_keeps_its_own_conversation(api):
    phone, laptop = api.user("phone"), api.user("laptop")
    phone.say("From the phone", conversation="c")
    laptop.say("From the laptop", conversation="c")
    phone.post("/aliases", alias="laptop")
    assert [history(device, 900)[0]["content"] for device in (phone, laptop)] == ["From the phone", "From the laptop"]


def test_only_a_long_conversation_is_summarised(user):
    user.say("Our kiln reaches 1260 degrees.", conversation="c")
    user.ingest(chatter(5))
    assert summary_of(user) == ("", 0)
    user.ingest(chatter(12)[10:])
    summary, covered = summary_of(user)
    assert "1260" in summary and covered == 15


def test_a_summary_that_raced_an_erasure_is_not_saved(user):
    user.post("/messages", messages=chatter(20))

    class Overtaken(LocalEngine):
        def summarise(self, summary, turns):
            with locked(user.person) as person:
                raise_revision(person, reset=True)
            return "erased words"

    with person_scope(user.person):
        read = list(Message.objects.of(user.person))
    summaries.keep_summaries(person=user.person, read=read, engine=Overtaken())
    assert summary_of(user) == ("", 0)
    summaries.keep_summaries(person=user.person, read=read, engine=LocalEngine())
    assert summary_of(user)[1] == 30


def test_a_turn_that_was_wholly_erased_leaves_the_history(user):
    user.say("I breed newts.", "I play the tuba.", conversation="c")
    user.call("DELETE", f"/memories/{user.list('/memories')[0]['id']}")
    history = user.post("/context", query="Hello", conversation="c", window=8000)["history"]
    assert history == [{"role": "user", "content": "I play the tuba."}]
