#!/usr/bin/env python3
"""Runs Memsite from this checkout, first installing what it needs into .venv if this Python lacks it."""

import os
import sys

if sys.version_info < (3, 11) or os.name != "posix":
    sys.exit("memsite: Python 3.11 or later is needed, on Linux or macOS (on Windows, use WSL).")

from memsite import bootstrap, cli

if __name__ == "__main__":
    if not cli.wants_usage(sys.argv[1:]):
        bootstrap.enter_environment(extras=["test"] if sys.argv[1] == "test" else [])
    cli.main()
