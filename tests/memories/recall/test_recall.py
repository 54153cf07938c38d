def recalled(user, query, **fields):
    return [memory["content"] for memory in user.post("/recall", query=query, **fields)["memories"]]


def test_a_recalled_memory_is_the_stored_one_with_a_score(user):
    user.say("I live in Tromsø.", "I play the oboe.", conversation="first")
    best = user.post("/recall", query="Which instrument do I play?")["memories"][0]
    stored = next(memory for memory in user.list("/memories") if "oboe" in memory["content"])
    assert stored["sources"] and stored.items() <= best.items()
    assert 0 < best["score"] <= 1
    assert user.post("/search", query="oboe")["messages"][0]["content"] == "I play the oboe."


def test_a_change_of_mind_is_seen_at_once_and_as_of_looks_back(user):
    user.say("I live in Tromsø.", at="2025-01-10T10:00:00Z")
    assert "Tromsø" in recalled(user, "Where do I live?")[0]
    user.say("I live in Bergen now.", at="2025-06-10T10:00:00Z")
    assert ["Bergen" in text for text in recalled(user, "Where do I live?")] == [True]
    assert ["Tromsø" in text for text in recalled(user, "Where do I live?", as_of="2025-03-01")] == [True]
    assert not recalled(user, "Where do I live?", as_of="2024-03-01")
