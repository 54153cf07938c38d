from django.conf import settings

from memories.embedding import DEFAULT_MODEL, encoder, is_prepared, prepare_model
from memsite.runtime.progress import slow_step


def fetch_model(name: str) -> None:
    if not is_prepared(name):
        with slow_step(f"Fetching and preparing the embedding model {name}"):
            prepare_model(name)


def fetch_models() -> None:
    """The one that recall uses, and the one that the local engine was trained on."""
    for name in (settings.MEMSITE_EMBEDDING_MODEL, DEFAULT_MODEL):
        fetch_model(name)


def warm_model() -> None:
    """Load the model now, so that no request or job waits for it."""
    encoder(settings.MEMSITE_EMBEDDING_MODEL).encode(["warm"])
