from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from memsite.runtime.backup.writing import write_backup


class Command(BaseCommand):
    help = "Write everything, the secrets included, to one file that only you can read. Memsite may be serving."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="replaced only once the new backup is whole")

    def handle(self, *, file: Path, **options: Any) -> str:
        write_backup(file)
        return f"Backed up to {file} ({file.stat().st_size / 1e6:,.1f} MB)."
