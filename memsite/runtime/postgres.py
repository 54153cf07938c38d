"""The embedded PostgreSQL of a home. It listens only on a socket inside its own private folder."""

import fcntl
import hashlib
import os
import pwd
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
from psycopg import pq
from psycopg.conninfo import make_conninfo

from memsite.runtime.errors import StartupError
from memsite.runtime.home import hold_lock, home_folder, is_locked, private_folder
from memsite.runtime.postgres_programs import postgres_program
from memsite.runtime.processes import is_alive, stop_processes

NAME = "memsite"  # of the database and of its owner
LONGEST_SOCKET_FOLDER = 85  # bytes; a socket's whole path must fit in about 100
PRIVATE_GROUP = 65301  # unassigned, which keeps the other processes of `nobody` from inspecting the server

# The owner is no superuser, because row-level security does not bind those.
FIRST_STATEMENTS = f"""\
CREATE EXTENSION vector
CREATE ROLE {NAME} LOGIN CREATEDB
CREATE DATABASE {NAME} OWNER {NAME}
"""
SERVER_OPTIONS = {
    "listen_addresses": "",
    "port": "5432",
    "unix_socket_directories": ".",
    "jit": "off",
    # A failed statement, its details and even its error's first line can quote chat text. Crashes are still logged.
    "log_min_messages": "log",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_checkpoints": "off",
}

_started: list[subprocess.Popen[bytes]] = []


def data_folder() -> Path:
    return home_folder() / "database" / "data"


def socket_folder() -> Path:
    """The data folder, or a short link to it where its path will not do for a socket."""
    path = os.fsencode(data_folder())
    if len(path) <= LONGEST_SOCKET_FOLDER and b"," not in path:  # libpq reads a comma as a list of hosts
        return data_folder()
    return Path("/tmp", f"memsite-{hashlib.sha256(path).hexdigest()[:24]}")


def address() -> str:
    return make_conninfo(host=str(socket_folder()), port=5432, user=NAME, dbname=NAME, connect_timeout=3)


@contextmanager
def embedded_postgres(*, durable: bool = True) -> Iterator[None]:
    """Keep the server running. Commands share it: the first in starts it, and the last out stops it."""
    try:
        with hold_lock("database-users", fcntl.LOCK_SH):
            start_postgres(durable=durable)
            yield
    finally:
        with hold_lock("database-control"):
            if not is_locked("database-users"):
                stop_postgres()


def start_postgres(*, durable: bool = True) -> None:
    """Return once the server accepts connections, creating and starting it if need be."""
    with hold_lock("database-control"):
        if not data_folder().exists():
            _create_cluster(durable=durable)
        _link_socket_folder()
        deadline, attempts = time.monotonic() + 600, 0  # recovery after a crash can be long
        while ping_postgres() != pq.Ping.OK:
            if not find_postgres():
                if attempts == 5:
                    raise StartupError(f"PostgreSQL did not start: {_last_line(_log_file().read_bytes())}")
                time.sleep(attempts * 0.5)  # the sessions of a killed server take a moment to notice
                _launch(durable=durable)
                attempts += 1
            if time.monotonic() > deadline:
                raise StartupError(f"PostgreSQL does not answer; see {_log_file()}.")
            time.sleep(0.03)


def stop_postgres(*, patience: float = 30) -> None:
    if server := find_postgres():
        stop_processes([server], how=signal.SIGINT, patience=patience)  # SIGTERM would wait for every client
    if socket_folder() != data_folder():
        with suppress(FileNotFoundError, PermissionError):
            socket_folder().unlink()


def ping_postgres() -> pq.Ping:
    return pq.Ping(pq.PGconn.ping(address().encode()))


def find_postgres() -> psutil.Process | None:
    """This home's running server. After a crash or a reboot, the recorded id may be some other process's."""
    _started[:] = [child for child in _started if child.poll() is None]
    if _started:
        return psutil.Process(_started[0].pid)
    with suppress(OSError, ValueError, psutil.Error):
        process = psutil.Process(int((data_folder() / "postmaster.pid").read_text().partition("\n")[0]))
        if is_alive(process) and f"--cluster_name={_cluster_name()}" in process.cmdline():
            return process
    return None


def _cluster_name() -> str:
    folder = data_folder().stat()  # the same folder under any of its names
    return f"memsite-{folder.st_dev}-{folder.st_ino}"


def _create_cluster(*, durable: bool) -> None:
    draft = private_folder("database") / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    if os.geteuid() == 0:
        os.chown(draft, pwd.getpwnam("nobody").pw_uid, PRIVATE_GROUP)
    initdb = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--locale-provider=builtin"]
    initdb += ["--builtin-locale=C.UTF-8", *([] if durable else ["--no-sync"])]
    single = ["--single", "-c", "exit_on_error=on", *([] if durable else ["-F"]), "template1"]
    for program, arguments, script in (("initdb", initdb, ""), ("postgres", single, FIRST_STATEMENTS)):
        pipe = subprocess.PIPE
        child = _spawn(program, arguments, folder=draft, stdin=pipe, stdout=subprocess.DEVNULL, stderr=pipe)
        _, complaints = child.communicate(script.encode())
        if child.returncode:
            raise StartupError(f"The database could not be created in {draft.parent}: {_last_line(complaints)}")
    draft.rename(data_folder())


def _launch(*, durable: bool) -> None:
    for stale in ("postmaster.pid", ".s.PGSQL.5432.lock"):
        (data_folder() / stale).unlink(missing_ok=True)
    options = SERVER_OPTIONS | {"cluster_name": _cluster_name(), "fsync": "on" if durable else "off"}
    arguments = [f"--{name}={value}" for name, value in options.items()]
    with _log_file().open("ab") as log:
        _started.append(
            _spawn("postgres", arguments, folder=data_folder(), stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        )


def _spawn(program: str, arguments: list[str], *, folder: Path, **options: Any) -> subprocess.Popen[bytes]:
    """Start a program on a data folder, in a session of its own so that one user's Ctrl-C does not reach it."""
    path = postgres_program(program)
    environment = {"PGDATA": str(folder), "PATH": os.defpath, "LC_ALL": "C", "TZ": "UTC"}
    if os.geteuid() == 0:  # PostgreSQL refuses to run as root
        options |= {"user": folder.stat().st_uid, "group": folder.stat().st_gid, "extra_groups": []}
        if sys.platform == "linux":
            # That account is handed its folder as the working directory, so the home above can stay closed to it.
            environment["PGDATA"] = "/proc/self/cwd"
    try:
        return subprocess.Popen([path, *arguments], cwd=folder, env=environment, start_new_session=True, **options)
    except PermissionError as error:
        raise StartupError(
            f"PostgreSQL's account may not run {path}; set MEMSITE_CACHE to a folder that every account can enter."
        ) from error


def _link_socket_folder() -> None:
    link = socket_folder()
    if link == data_folder():
        return
    with suppress(FileExistsError):
        link.symlink_to(data_folder())
    if link.lstat().st_uid != os.geteuid() or link.resolve() != data_folder().resolve():
        raise StartupError(f"{link} is not Memsite's link to its database; remove it, or use a shorter MEMSITE_HOME.")


def _log_file() -> Path:
    return private_folder("database") / "postgresql.log"


def _last_line(output: bytes) -> str:
    lines = output.decode(errors="replace").strip().splitlines() or ["it gave no reason"]
    return next((line for line in reversed(lines[-5:]) if "FATAL" in line or "error" in line), lines[-1])
