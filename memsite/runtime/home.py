"""The folder that holds one installation's data and secrets."""

import fcntl
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import platformdirs

from memsite.runtime.errors import StartupError


def home_folder() -> Path:
    if chosen := os.environ.get("MEMSITE_HOME"):
        return Path(chosen).expanduser().resolve()
    return Path("/var/lib/memsite") if os.geteuid() == 0 else platformdirs.user_data_path("memsite")


def private_folder(name: str) -> Path:
    """A folder in the home that only this account can enter, made if need be."""
    home = home_folder()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        (home / name).mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise StartupError(f"Cannot write to {home} ({error.strerror}); set MEMSITE_HOME to another folder.") from error
    return home / name


def secret_path(name: str) -> Path:
    return private_folder("secrets") / name


def read_secret(name: str) -> str:
    """This home's secret of that name, generated on first use."""
    path = secret_path(name)
    if not path.exists():
        # Linked into place whole, so that two first commands at once agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft)
            os.link(draft.name, path)
    return path.read_text().strip()


@contextmanager
def hold_lock(name: str, mode: int = fcntl.LOCK_EX) -> Iterator[None]:
    """Hold one of the home's locks. The system releases it if the process dies."""
    with (private_folder("run") / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, mode)
        yield


@contextmanager
def sole_use_of_home() -> Iterator[None]:
    """For `serve` and `restore`, which can share a home with neither of the two."""
    with ExitStack() as stack:
        try:
            stack.enter_context(hold_lock("serve", fcntl.LOCK_EX | fcntl.LOCK_NB))
        except BlockingIOError as error:
            raise StartupError(
                f"Memsite is already serving (or restoring) {home_folder()}; "
                "stop it, or set MEMSITE_HOME to another folder."
            ) from error
        yield


def is_locked(name: str) -> bool:
    try:
        with hold_lock(name, fcntl.LOCK_EX | fcntl.LOCK_NB):
            return False
    except BlockingIOError:
        return True
