from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from api.keys import revoke_key
from memories.errors import NotFound
from memories.models import Space


class Command(BaseCommand):
    help = "Stop an API key from working, at once."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the name that the key was made under")
        parser.add_argument("--space", default="default", help="the space that it belongs to")

    def handle(self, *, name: str, space: str, **options: Any) -> str:
        if not (found := Space.objects.filter(name=space).first()):
            raise NotFound(f"There is no space named {space}.")
        revoke_key(space=found, name=name)
        return f"The key {name} of the space {space} is revoked."
