from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from memsite.runtime.embedding_model import fetch_models
from memsite.runtime.web import add_address_arguments, find_free_address, run_web


class Command(BaseCommand):
    help = "Run the web server alone. Messages wait in the queue until a worker runs."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        fetch_models()
        run_web(find_free_address(host=host, port=port))
