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
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"


def enter_environment(*, extra: str | None) -> None:
    """Return if this Python has every dependency; otherwise run the same command again in .venv."""
    inside = Path(sys.prefix).resolve() == VENV.resolve()
    if not inside and _has_everything(extra):
        return
    VENV.mkdir(exist_ok=True)
    with (VENV / "install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        digest = hashlib.sha256((CHECKOUT / "pyproject.toml").read_bytes()).hexdigest()
        stamp = VENV / f"installed-{extra or 'base'}"
        if not (PYTHON.exists() and stamp.exists() and stamp.read_text() == digest):
            install(extra=extra)
            for done in (stamp, VENV / "installed-base"):
                done.write_text(digest)
    if not inside:
        os.execv(PYTHON, [str(PYTHON), *sys.argv])


def install(*, extra: str | None) -> None:
    print(f"Installing Memsite's packages into {VENV}; the first time takes a few minutes ...", file=sys.stderr)
    if not (PYTHON.exists() and (VENV / "bin" / "pip").exists()) and not _run(sys.executable, "-m", "venv", VENV):
        sys.exit("memsite: Python could not make a virtual environment; on Debian or Ubuntu, install python3-venv.")
    pip = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check")
    if platform.system() == "Linux" and not any(VENV.glob("lib/*/site-packages/torch")):
        # PyPI's torch for Linux brings several GB of CUDA, and Memsite needs none of it.
        torch = next(line for line in _requirements(None) if _name(line) == "torch")
        if not _run(*pip, "--no-deps", "--retries=0", "--timeout=15", "--index-url", TORCH_CPU_INDEX, torch):
            print("PyTorch's own index is out of reach, so torch will come from pip's usual one.", file=sys.stderr)
    if not _run(*pip, "--editable", f".[{extra}]" if extra else "."):
        sys.exit("memsite: pip could not install Memsite's packages; its reason is above.")


def _has_everything(extra: str | None) -> bool:
    try:
        for name in ("memsite", *map(_name, _requirements(extra))):
            metadata.distribution(name)
    except metadata.PackageNotFoundError:
        return False
    return True


def _requirements(extra: str | None) -> list[str]:
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return project["dependencies"] + project["optional-dependencies"].get(extra, [])


def _name(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement, maxsplit=1)[0]


def _run(*command: str | Path) -> bool:
    # Onto stderr, because scripts read a command's own output, such as a new key.
    return subprocess.run(command, cwd=CHECKOUT, stdout=sys.stderr).returncode == 0
