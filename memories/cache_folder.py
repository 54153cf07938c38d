"""The folder for programs and models, which every home of one account shares."""

import fcntl
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    if chosen := os.environ.get("MEMSITE_CACHE"):
        return Path(chosen).expanduser().resolve()
    # Under root, PostgreSQL runs as another account, which cannot enter root's own folders.
    return Path("/var/cache/memsite") if os.geteuid() == 0 else platformdirs.user_cache_path("memsite")


def is_built(folder: Path) -> bool:
    return (folder / ".complete").exists()


def build_once(*, folder: Path, build: Callable[[Path], None]) -> None:
    """Have `build` fill `folder`, unless that is done. Rivals wait, and an interrupted build starts afresh."""
    if is_built(folder):
        return
    umask = os.umask(0o022)  # nothing here is secret, and PostgreSQL's account must be able to read it
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with folder.with_name(f"{folder.name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if is_built(folder):
                return
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            build(folder)
            for file in folder.iterdir():
                if file.is_file():
                    with file.open("rb") as written:
                        os.fsync(written)
            (folder / ".complete").touch()
    finally:
        os.umask(umask)
