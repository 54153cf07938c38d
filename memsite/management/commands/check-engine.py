from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from memories.engines.choice import ENGINE_NAMES, engine_for
from memories.engines.hosted import check_engine
from memories.spaces import get_space


class Command(BaseCommand):
    help = "Make one real call to an engine, with a made-up sentence, and say what is wrong."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--space", default="default")
        parser.add_argument("--engine", choices=ENGINE_NAMES, default="", help="default: the space's own")

    def handle(self, *, space: str, engine: str, **options: Any) -> str:
        return check_engine(engine_for(get_space(space), name=engine))
