"""PostgreSQL and pgvector, installed from conda-forge into the cache folder."""

import asyncio
import os
import tempfile
from pathlib import Path

from memories.cache_folder import build_once, cache_folder, is_built
from memsite.runtime.errors import StartupError, first_line
from memsite.runtime.progress import slow_step

MAJOR_VERSION = 18  # a data folder can be read only by the major version that made it


def postgres_program(name: str) -> Path:
    """The path of `postgres`, `pg_dump` or another of PostgreSQL's programs, installed if need be."""
    folder = cache_folder() / f"postgresql-{MAJOR_VERSION}"
    if not is_built(folder):
        with slow_step(f"Installing PostgreSQL {MAJOR_VERSION} and pgvector"):
            try:
                build_once(folder=folder, build=lambda prefix: asyncio.run(_install(prefix)))
            except Exception as error:  # rattler's errors share no base class
                raise StartupError(
                    f"PostgreSQL could not be installed into {folder} ({first_line(error)}); "
                    "check the network, or set MEMSITE_CONDA_CHANNEL to a mirror or DATABASE_URL to your own server."
                ) from error
    return folder / "bin" / name


async def _install(prefix: Path) -> None:
    import rattler

    with tempfile.TemporaryDirectory(dir=prefix.parent) as downloads:
        records = await rattler.solve(
            [os.environ.get("MEMSITE_CONDA_CHANNEL") or "conda-forge"],
            [f"postgresql {MAJOR_VERSION}.*", "pgvector"],
            gateway=rattler.Gateway(cache_dir=Path(downloads, "index")),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=Path(downloads, "packages"), show_progress=False)
