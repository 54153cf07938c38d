from typing import Any

from django.core.management.base import BaseCommand

from memsite.runtime.database import require_own_session
from memsite.runtime.embedding_model import fetch_models
from memsite.runtime.engine import require_engine
from memsite.runtime.worker import Worker


class Command(BaseCommand):
    help = "Run one worker alone. It turns queued messages into memories."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        require_engine()
        require_own_session("worker")
        fetch_models()
        Worker().run()
