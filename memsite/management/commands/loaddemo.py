from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from memsite.demo import load_demo
from memsite.runtime.embedding_model import fetch_model


class Command(BaseCommand):
    help = "Put sample conversations in the space `demo`, unless they are there."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        fetch_model(settings.MEMSITE_EMBEDDING_MODEL)
        load_demo()
