"""Each test compiles one small kernel in a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import undercut

WITH_THREE_IN_STOCK = """
import numpy as np
from undercut.bots.kernels import memory as m
from undercut.bots.kernels.referee import is_last_discard as kernel
memory = np.zeros(m.SIZE, np.int64)
memory[m.STOCK] = 3
print(kernel(memory), "cached" if kernel.stats.cache_hits else "compiled")
"""


@pytest.fixture
def package(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__", "web", "weights")
    return shutil.copytree(Path(undercut.__file__).parent, tmp_path / "undercut", ignore=ignored)


def printed_by(script, package, home):
    environment = {"PATH": os.environ["PATH"], "HOME": str(home)}
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, cwd=package.parent, env=environment, text=True).split()


def raise_the_dead_stock(package):
    file = package / "rules/view.py"
    file.write_text(file.read_text().replace("DEAD_STOCK = 2", "DEAD_STOCK = 2 + 1"))


def test_kernels_are_cached_until_a_constant_of_the_rules_changes(package, tmp_path):
    assert printed_by(WITH_THREE_IN_STOCK, package, tmp_path) == ["False", "compiled"]
    assert printed_by(WITH_THREE_IN_STOCK, package, tmp_path) == ["False", "cached"]
    raise_the_dead_stock(package)
    assert printed_by(WITH_THREE_IN_STOCK, package, tmp_path) == ["True", "compiled"]


def test_without_a_cache_folder_nothing_stale_is_kept_beside_the_source(package, tmp_path):
    blocked = tmp_path / "file"
    blocked.touch()
    assert printed_by(WITH_THREE_IN_STOCK, package, blocked) == ["False", "compiled"]
    raise_the_dead_stock(package)
    assert printed_by(WITH_THREE_IN_STOCK, package, blocked) == ["True", "compiled"]


def test_kernels_run_where_nothing_can_be_written(package):
    """Files stand where the cache folders would go, which stops even root."""
    blocked = package / "bots/kernels/__pycache__"
    blocked.touch()
    script = "from undercut.bots.kernels.deadwood import deadwood as kernel\n"
    script += "print(kernel(0b1011), kernel.stats.cache_path)"
    assert printed_by(script, package, blocked) == ["7", "None"]
