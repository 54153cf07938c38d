"""Gives a checkout the packages that it needs. It runs before they are there, so: standard library only."""

import fcntl
import hashlib
import os
import platform
import re
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
VENV = CHECKOUT / ".venv"
PYTHON = VENV / "bin" / "python"
PIP_INSTALL = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check")
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"


def enter_environment(*, extras: list[str]) -> None:
    """Return if this Python has every dependency; otherwise run the same command again in .venv."""
    if Path(sys.prefix).resolve() == VENV.resolve():
        install_if_stale(extras=extras)
    elif not _has_everything(extras):
        install_if_stale(extras=extras)
        os.execv(PYTHON, [str(PYTHON), *sys.argv])


def install_if_stale(*, extras: list[str]) -> None:
    """Fill .venv, unless that was done for these extras since pyproject.toml last changed."""
    digest = hashlib.sha256((CHECKOUT / "pyproject.toml").read_bytes()).hexdigest()
    stamps = [VENV / f"installed-{name}" for name in ("base", *extras)]
    try:
        VENV.mkdir(exist_ok=True)
        with (CHECKOUT / "manage.py").open() as lock:  # a file that is there to lock in a read-only checkout too
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (PYTHON.exists() and all(stamp.exists() and stamp.read_text() == digest for stamp in stamps)):
                _install(extras)
                for stamp in stamps:
                    stamp.write_text(digest)
    except OSError as error:
        sys.exit(f"memsite: Cannot install packages into {VENV} ({error.strerror}).")


def _install(extras: list[str]) -> None:
    print(f"Installing Memsite's packages into {VENV}; the first time takes a few minutes ...", file=sys.stderr)
    usable = PYTHON.exists() and (VENV / "bin" / "pip").exists()
    if not usable and not _run(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("memsite: Python could not make a virtual environment; on Debian or Ubuntu, install python3-venv.")
    if platform.system() == "Linux" and not any(VENV.glob("lib/*/site-packages/torch")):
        _install_cpu_torch()
    if not _run(*PIP_INSTALL, "--editable", f".[{','.join(extras)}]" if extras else "."):
        sys.exit("memsite: pip could not install Memsite's packages; its reason is above.")


def _install_cpu_torch() -> None:
    """PyPI's torch for Linux brings several GB of CUDA, and Memsite needs none of it."""
    torch = next(line for line in _requirements([]) if _name(line) == "torch")
    install = (*PIP_INSTALL, "--no-deps", f"{torch}+cpu")
    if subprocess.run(install, capture_output=True).returncode == 0:  # pip's own sources may have it
        return
    if _has_chosen_sources():
        print("pip's sources lack PyTorch's CPU build, so it will fetch the much larger usual one.", file=sys.stderr)
    elif not _run(*install, "--retries=1", "--timeout=15", "--index-url", TORCH_CPU_INDEX):
        print("PyTorch's CPU build is out of reach, so pip will fetch its much larger usual one.", file=sys.stderr)


def _has_chosen_sources() -> bool:
    """Whoever has told pip where to look does not want it to go anywhere else."""
    listed = subprocess.run([PYTHON, "-m", "pip", "config", "list"], capture_output=True, text=True)
    return listed.returncode != 0 or bool(re.search(r"(index-url|find-links|no-index)=", listed.stdout))


def _has_everything(extras: list[str]) -> bool:
    try:
        for name in ("memsite", *map(_name, _requirements(extras))):
            metadata.distribution(name)
    except metadata.PackageNotFoundError:
        return False
    return True


def _requirements(extras: list[str]) -> list[str]:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return project["dependencies"] + [line for extra in extras for line in project["optional-dependencies"][extra]]


def _name(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement, maxsplit=1)[0]


def _run(*command: str | Path) -> bool:
    # Onto stderr, because scripts read a command's own output, such as a new key.
    return subprocess.run(command, cwd=CHECKOUT, stdout=sys.stderr).returncode == 0
