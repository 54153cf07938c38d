"""Making sure that this process has the keys and the embedding model of the database that it is about to use."""

import hmac
import os
from pathlib import Path

from django.conf import settings

from memories.embedding import DEFAULT_MODEL
from memories.models import Installation, Person
from memories.scope import across_users
from memsite.runtime.embedding_model import fetch_model
from memsite.runtime.errors import StartupError


def model_name(name: str) -> str:
    """A folder goes by its whole path, which means the same to every process."""
    return str(Path(name).resolve()) if Path(name).is_dir() else name


def find_installation() -> Installation:
    """The first process to ask decides the keys."""
    return Installation.objects.get_or_create(defaults={"embedding_model": DEFAULT_MODEL, **_fingerprints()})[0]


def require_same_settings() -> None:
    require_same_keys()
    _require_same_model()


def require_same_keys() -> None:
    installation = find_installation()
    for field, own in _fingerprints().items():
        if getattr(installation, field) != own:
            key = field.removesuffix("_fingerprint")
            raise StartupError(
                f"This machine's {key.replace('_', ' ')} is not the one that the database is used with. "
                f"Set MEMSITE_{key.upper()} to the text of secrets/{key.replace('_', '-')} in the first machine's "
                "home; or, if the key is lost or was changed on purpose, run `memsite adoptkeys`."
            )


def adopt_keys() -> None:
    Installation.objects.filter(pk=find_installation().pk).update(**_fingerprints())


def _require_same_model() -> None:
    """Without MEMSITE_EMBEDDING_MODEL, a process follows the database."""
    current = find_installation().embedding_model
    chosen = model_name(os.environ.get("MEMSITE_EMBEDDING_MODEL") or current)
    if chosen == current:
        return
    with across_users():
        if Person.objects.across_users().exists():
            raise StartupError(
                f"MEMSITE_EMBEDDING_MODEL is {chosen}, but the database uses {current}. "
                "Run `memsite reembed` to move to it, or unset the variable."
            )
    fetch_model(chosen)
    choose_model(chosen)


def choose_model(name: str) -> None:
    """From the moment that this returns, no user is made with another model."""
    Installation.objects.filter(pk=find_installation().pk).update(embedding_model=name)


def _fingerprints() -> dict[str, str]:
    keys = {"digest_key_fingerprint": settings.MEMSITE_DIGEST_KEY, "secret_key_fingerprint": settings.SECRET_KEY}
    return {field: hmac.new(key.encode(), b"fingerprint", "sha256").hexdigest() for field, key in keys.items()}
