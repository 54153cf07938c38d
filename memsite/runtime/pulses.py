"""Finding a web process that has frozen. A probe over HTTP cannot, since any of its siblings may answer."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections import Counter
from multiprocessing.connection import Connection

import psutil

from memsite.runtime.processes import stop_processes

logger = logging.getLogger(__name__)

PATIENCE = 15  # seconds; counted rather than timed, as a laptop's sleep is no silence


def watch_pulses() -> Connection:
    """Kill any child that stops sending pulses down the pipe returned. granian then starts another."""
    reader, writer = multiprocessing.Pipe(duplex=False)
    threading.Thread(target=_watch, args=[reader], name="pulse-watch", daemon=True).start()
    return writer


def send_pulses(pipe: Connection) -> None:
    def send() -> None:
        while True:
            try:
                pipe.send(os.getpid())
            except BrokenPipeError:  # the parent is gone, and this process is about to follow
                return
            time.sleep(1)

    threading.Thread(target=send, name="pulse", daemon=True).start()


def _watch(pipe: Connection) -> None:
    silences: Counter[int] = Counter()
    while True:
        time.sleep(1)
        silences.update(list(silences))
        while pipe.poll():
            silences[pipe.recv()] = 0
        for process_id in [process_id for process_id, seconds in silences.items() if seconds > PATIENCE]:
            del silences[process_id]
            for child in psutil.Process().children():
                if child.pid == process_id:
                    logger.warning("A web process stopped answering; starting it again.")
                    stop_processes([child], how=signal.SIGKILL, patience=0)
