def test_memories_are_numbered_with_importance_and_date(user):
    user.add("User keeps two goats.", importance=0.7, at="2026-04-09T10:00:00Z")
    context = user.post("/context", query="Do I keep goats?")
    assert context["text"].splitlines()[2:] == ["1. [0.7, 2026-04-09] User keeps two goats.", "</memories>"]
