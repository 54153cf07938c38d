import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from memories.cache_folder import build_once, is_built


def test_rivals_build_a_folder_once(tmp_path):
    builds = []

    def build(folder):
        time.sleep(0.05)
        builds.append(folder)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: build_once(folder=tmp_path / "thing", build=build), range(4)))
    assert builds == [tmp_path / "thing"]


def test_an_interrupted_build_starts_afresh(tmp_path):
    def fail(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_once(folder=tmp_path / "thing", build=fail)
    assert not is_built(tmp_path / "thing")
    build_once(folder=tmp_path / "thing", build=lambda folder: None)
    assert is_built(tmp_path / "thing")
    assert not (tmp_path / "thing" / "half").exists()
