from typing import Any

from django.core.management.commands import migrate
from django.db import connections

MIGRATION_LOCK = 0x6D656D73697465  # "memsite"


class Command(migrate.Command):
    """Django's command, one process at a time, and with every user's rows in sight of data migrations."""

    def handle(self, *args: Any, **options: Any) -> None:
        connection = connections[options["database"]]
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
                cursor.execute("SET memsite.everyone = 'on'")
            super().handle(*args, **options)
        finally:
            connection.close()  # ends both the lock and the scope
