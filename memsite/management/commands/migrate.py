from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from memsite.runtime.database import holding_off_migrations


class Command(migrate.Command):
    """Django's command, one process at a time, and with every user's rows in sight of data migrations."""

    def handle(self, *args: Any, **options: Any) -> None:
        with holding_off_migrations():
            with connection.cursor() as cursor:
                cursor.execute("SET memsite.everyone = 'on'")
            super().handle(*args, **options)
