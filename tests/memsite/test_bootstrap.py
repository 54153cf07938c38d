import os
import subprocess
import sys

import pytest

from memsite import bootstrap


@pytest.mark.parametrize("variable", [None, "PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS", "PIP_NO_INDEX"])
def test_pytorchs_own_index_is_tried_only_where_pip_has_not_been_given_sources(monkeypatch, variable):
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)  # no configuration files
    if variable:
        monkeypatch.setenv(variable, "1")
    installs, run = [], subprocess.run

    def fail_to_install(command, **options):
        if "install" not in command:
            return run(command, **options)
        installs.append(command)
        return subprocess.CompletedProcess(command, 1)

    monkeypatch.setattr(bootstrap, "PYTHON", sys.executable)
    monkeypatch.setattr(subprocess, "run", fail_to_install)
    bootstrap._install_cpu_torch()
    assert any(bootstrap.TORCH_CPU_INDEX in command for command in installs) == (variable is None)
