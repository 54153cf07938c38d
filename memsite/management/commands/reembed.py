import os
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from django.db import connection
from rich.console import Console
from rich.progress import track

from memories.people import current_model
from memories.reembedding import move_everyone, people_to_move
from memories.scope import across_users
from memsite.runtime.database import require_own_session
from memsite.runtime.embedding_model import fetch_model
from memsite.runtime.errors import StartupError
from memsite.runtime.installation import choose_model, model_name

REEMBED_LOCK = 0x7265656D626564  # "reembed"


class Command(BaseCommand):
    help = "Move every user to another embedding model, while serving. Run it again to resume."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "model",
            nargs="?",
            help="a sentence-transformers model, by hub name or folder "
            "(default: MEMSITE_EMBEDDING_MODEL, or else the one that the last run was moving to)",
        )
        parser.add_argument("--fetch-only", action="store_true", help="prepare the model on this machine, and stop")

    def handle(self, *, model: str | None, fetch_only: bool, **options: Any) -> str:
        model = model_name(model or os.environ.get("MEMSITE_EMBEDDING_MODEL") or current_model())
        fetch_model(model)  # first, so that a mistaken name changes nothing
        if fetch_only:
            return f"{model} is ready on this machine."
        require_own_session("reembed")
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_lock(%s)", [REEMBED_LOCK])
            if not cursor.fetchone()[0]:
                raise StartupError("Another `reembed` is running on this database; let it finish, or stop it.")
        choose_model(model)
        with across_users():
            total = people_to_move(model=model).count()
        console = Console(stderr=True)
        people = track(move_everyone(model=model), "Users", total, console=console, disable=not console.is_terminal)
        return f"Every user is on {model}. Moved now: {sum(1 for _ in people)}."
