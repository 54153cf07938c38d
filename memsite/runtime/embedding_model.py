from contextlib import suppress

from django import db

from memories.embedding import DEFAULT_MODEL, is_prepared, prepare_model
from memories.models import Person
from memories.people import current_model
from memories.scope import across_users
from memsite.runtime.progress import slow_step


def fetch_model(name: str) -> None:
    if not is_prepared(name):
        with slow_step(f"Fetching and preparing the embedding model {name}"):
            prepare_model(name)


def fetch_models() -> None:
    """The current one, any that `reembed` has yet to move users from, and the one that the local engine needs."""
    with across_users():
        in_use = set(Person.objects.across_users().values_list("embedding_model", flat=True).distinct())
    for name in sorted({current_model(), DEFAULT_MODEL, *in_use}):
        fetch_model(name)


def warm_model() -> None:
    """Load the model and all else that reads a query now, so that no request or job waits for it."""
    from memories.recall import RecallRequest  # heavy, and the supervisor needs none of it
    from memories.recall.query import read_query

    with suppress(db.Error):  # a process may be started again while the database is away
        for query in ("Where was I last week?", "我上周去了哪里？"):
            read_query(RecallRequest(query=query), model=current_model())
