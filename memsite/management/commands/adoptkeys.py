from typing import Any

from django.core.management.base import BaseCommand

from memsite.runtime.installation import adopt_keys


class Command(BaseCommand):
    help = (
        "Make this machine's secret key and digest key the database's. A new secret key logs operators out; "
        "under a new digest key, a message stored earlier is no longer recognised when it is sent again."
    )
    requires_system_checks = ()

    def handle(self, **options: Any) -> str:
        adopt_keys()
        return "The database now goes with this machine's keys. Give every other machine the same, and restart it."
