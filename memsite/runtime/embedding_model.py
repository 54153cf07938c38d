from django.conf import settings

from memories.embedding import encoder, is_prepared, prepare_model
from memsite.runtime.progress import slow_step


def fetch_model(name: str) -> None:
    if not is_prepared(name):
        with slow_step(f"Fetching and preparing the embedding model {name}"):
            prepare_model(name)


def warm_model() -> None:
    """Load the model now, so that no request or job waits for it."""
    encoder(settings.MEMSITE_EMBEDDING_MODEL).encode(["warm"])
