"""The commands, each from its start to its exit, on the whole million."""

import tempfile
from pathlib import Path

from benchmarks.harness import print_table
from benchmarks.width.stage import LARGE, SMALL, Cost, cost, query, yardstick
from tests.service import Service

SWEEP = ("shell", "--command", "from conflicts.housekeeping import tidy_up; tidy_up()")
_NEGLECT = """
UPDATE memories_memory SET refreshed_at = now() - interval '40 days', last_used_at = NULL, demoted = false
WHERE person_id IN (SELECT id FROM memories_person WHERE name LIKE 'user-%99')"""


def measure_commands(service: Service) -> None:
    def run(*arguments: str) -> Cost:
        return cost(service, lambda: service.run(*arguments).check_returncode())

    yardstick(service)
    with tempfile.TemporaryDirectory() as folder:
        costs = {
            "`--help`": run("--help"),
            "`export`, 100 memories": run("export", "--user", SMALL),
            "`export`, 50,000": run("export", "--user", LARGE, "--output", str(Path(folder, "export"))),
            "The hourly sweep, with nothing due": run(*SWEEP),
        }
        query(service, _NEGLECT)
        costs["The sweep, with 100 users' memories due"] = run(*SWEEP)
        costs["`backup`"] = run("backup", str(Path(folder, "backup")))
    service.stop()
    costs["`serve`, until it is healthy"] = cost(service, service.start)
    print_table(["Command", "Cost"], *([title, str(taken)] for title, taken in costs.items()))
