from datetime import timedelta

from django.utils import timezone

from memories.models import Conversation, Message
from memories.retention import expire_messages
from memories.scope import person_scope
from tests.fixtures import run_jobs


def test_old_messages_keep_only_what_memories_quote(user, space, outsider):
    old = (timezone.now() - timedelta(days=31)).isoformat()
    for one in (user, outsider):
        one.say("I keep bees. How tall is Kilimanjaro?", "What is a quokka?", at=old)
    user.say("How deep is Baikal?")
    user.post("/messages", messages=[{"role": "user", "content": "I play the oboe.", "at": old}])
    with person_scope(user.person):
        Conversation.objects.of(user.person).update(summary="Kilimanjaro", summarised_turns=2)
    assert "Kilimanjaro" in str(user.post("/search", query="Kilimanjaro")) and expire_messages(space) == 0

    space.settings = space.settings.model_copy(update={"message_days": 30})
    assert [expire_messages(space), expire_messages(space)] == [2, 0]
    found = str(user.post("/search", query="Kilimanjaro, quokka and Baikal"))
    assert "Kilimanjaro" not in found and "quokka" not in found and "Baikal" in found
    with person_scope(user.person):
        assert Conversation.objects.of(user.person).get().summary == ""
        assert Message.objects.of(user.person).order_by("id")[1].vector is None
    run_jobs()
    assert [memory["sources"][0]["quote"].rstrip(".") for memory in user.list("/memories")] == [
        "I keep bees",
        "I play the oboe",
    ]
    assert "quokka" in str(outsider.post("/search", query="quokka"))
