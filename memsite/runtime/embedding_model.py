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
    """Load and calibrate the model now, so that no request or job waits for it."""
    from memories.recall.calibration import scale_of  # heavy, and the supervisor needs none of it

    with suppress(db.Error):  # a process may be started again while the database is away
        scale_of(current_model())
