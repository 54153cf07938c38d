from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from memsite.runtime.database import changing_schema


class Command(migrate.Command):
    """Django's command, applying all of its migrations or none."""

    def handle(self, *args: Any, **options: Any) -> None:
        with changing_schema():
            super().handle(*args, **options)

    def migration_progress_callback(self, *args: Any, **kwargs: Any) -> None:
        connection.check_constraints()  # a table cannot be altered while checks on it are outstanding
        super().migration_progress_callback(*args, **kwargs)
