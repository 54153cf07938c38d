from argparse import ArgumentParser
from collections import Counter
from typing import Any

from django.core.management.base import BaseCommand

from conflicts.replay import replay_corrections
from memories.engines.choice import ENGINE_NAMES, engine_for
from memories.spaces import get_space


class Command(BaseCommand):
    help = "Run an engine over a space's corrections, and report how often it agrees with the operators."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--space", default="default")
        parser.add_argument("--engine", choices=ENGINE_NAMES, default="", help="default: the space's own")
        parser.add_argument("--limit", type=int, default=200, help="how many of the latest corrections to try")
        parser.add_argument("--show", action="store_true", help="print each disagreement, with the users' words")

    def handle(self, *, space: str, engine: str, limit: int, show: bool, **options: Any) -> str:
        chosen = get_space(space)
        tried, agreed = Counter[str](), Counter[str]()
        for result in replay_corrections(space=chosen, engine=engine_for(chosen, name=engine), limit=max(limit, 0)):
            example = result.example
            tried[example.kind] += 1
            agreed[example.kind] += result.agrees
            if show and not result.agrees:
                texts = " → ".join(map(repr, filter(None, (example.earlier, example.text))))
                self.stdout.write(f"{texts}: operator: {result.wanted}; engine: {result.given}")
        if not tried:
            return f"The space {space} has no corrections yet."
        kinds = ", ".join(f"{kind} {agreed[kind]}/{count}" for kind, count in sorted(tried.items()))
        return f"Agreement: {agreed.total() / tried.total():.0%} ({kinds})"
