from typing import Any

from django.core.management.base import BaseCommand

from memsite.demo import load_demo
from memsite.runtime.embedding_model import fetch_models


class Command(BaseCommand):
    help = "Put sample conversations in the space `demo`, unless they are there."
    requires_system_checks = ()

    def handle(self, **options: Any) -> None:
        fetch_models()
        load_demo()
