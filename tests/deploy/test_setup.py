"""scripts/serve picks its Python, and the pins leave each platform a version with wheels."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
# Answers as its version would. Its environments are copies of it, and its pip installs a stub.
PYTHON = """#!/bin/sh
case "$1 $2" in
  "-m venv") mkdir -p .venv/bin; cp "$0" .venv/bin/python ;;
  "-m pip") {installs} && echo "echo served by {version}" > .venv/bin/undercut &&
    chmod +x .venv/bin/undercut ;;
  *) exec {real} -c "import platform, sys; sys.version_info = {version}; sys.platform = 'linux'
$2" ;;
esac
"""


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "bin").mkdir()
    for name in ("bash", "cat", "chmod", "cksum", "cp", "dirname", "mkdir", "rm"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    add_python(tmp_path / "bin/python3", (3, 9), installs="false")
    return tmp_path


def add_python(path, version, installs="true"):
    path.parent.mkdir(parents=True, exist_ok=True)
    script = PYTHON.replace("served by {version}", "served by {}.{}".format(*version))
    path.write_text(script.format(version=version, installs=installs, real=sys.executable))
    path.chmod(0o755)


def serve(clone, **variables):
    variables["PATH"] = str(clone / "bin")
    return subprocess.run([clone / "scripts/serve"], env=variables, capture_output=True, text=True)


def test_an_old_python_is_told_which_is_needed(clone):
    failed = serve(clone)
    assert failed.returncode == 1
    assert "needs Python 3.11 or later" in failed.stderr
    assert not (clone / ".venv").exists()


def test_a_newer_python_is_found_even_past_an_old_environment(clone):
    add_python(clone / ".venv/bin/python", (3, 9), installs="false")
    add_python(clone / "bin/python3.12", (3, 12))
    assert "served by 3.12" in serve(clone).stdout


def test_a_failed_install_does_not_spoil_the_retry(clone):
    add_python(clone / "bin/python3", (3, 15), installs="false")
    add_python(clone / "bin/other", (3, 13))
    assert serve(clone).returncode == 1
    assert "served by 3.13" in serve(clone, PYTHON="other").stdout


@pytest.mark.parametrize(
    ("system", "python", "with_wheels", "without"),
    [
        ("darwin", "3.13", {"numba": "0.62.1", "llvmlite": "0.45.1", "numpy": "2.3.5"}, "0.63.0"),
        ("linux", "3.15", {"numba": "0.68.1", "llvmlite": "0.50.0", "numpy": "2.5.5"}, "0.62.1"),
    ],
)
def test_versions_with_wheels_are_allowed(system, python, with_wheels, without):
    lines = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lines += (ROOT / "constraints.txt").read_text().splitlines()
    machine = {"sys_platform": system, "platform_machine": "x86_64", "python_version": python}
    needs = [Requirement(line) for line in lines if not line.startswith("#")]
    needs = [need for need in needs if not need.marker or need.marker.evaluate(machine)]

    def allows(name, version):
        return all(version in need.specifier for need in needs if need.name == name)

    assert all(allows(*each) for each in with_wheels.items())
    assert not allows("numba", without)
