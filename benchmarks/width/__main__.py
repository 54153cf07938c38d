"""Run `python -m benchmarks.width FOLDER` in a checkout, on an otherwise idle machine.

The home in the folder is filled with a million memories if it lacks them, which needs 4 GB of disk.
"""

from argparse import ArgumentParser
from pathlib import Path

from benchmarks.harness import serving
from benchmarks.width.calls import measure_calls
from benchmarks.width.commands import measure_commands
from benchmarks.width.pages import measure_pages
from benchmarks.width.stage import fill
from benchmarks.width.upheavals import measure_upheavals

PARTS = {"calls": measure_calls, "pages": measure_pages, "upheavals": measure_upheavals, "commands": measure_commands}

parser = ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
options = parser.parse_args()
with serving(options.folder) as service:
    fill(service)
    for part in options.only:
        PARTS[part](service)
