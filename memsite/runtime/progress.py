import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def slow_step(title: str) -> Iterator[None]:
    """Say on stderr that something slow is under way, with a spinner on a terminal."""
    from rich.console import Console

    started = time.monotonic()
    print(f"{title} ...", file=sys.stderr, flush=True)
    with Console(stderr=True).status(""):
        yield
    print(f"  done in {time.monotonic() - started:.0f} s", file=sys.stderr, flush=True)
