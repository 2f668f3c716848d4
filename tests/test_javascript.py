"""The tests that are written in JavaScript, and need no browser."""

import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("folder", ["page", "compat"])
def test_node_passes(folder):
    files = sorted((Path(__file__).parent / folder).rglob("*.test.js"))
    assert files
    run = subprocess.run(["node", "--test", *files], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
