import json
import os
import socket

import pytest

from tests.server import run_undercut


def one_line_of(failed):
    assert failed.returncode == 1
    (line,) = failed.stderr.splitlines()
    return line


def test_melds_as_text_and_json():
    assert run_undercut("melds", "as", "2s,3s", "10♥").stdout.split() == (
        ["Meld", "A♠", "2♠", "3♠", "Loose", "10♥", "Deadwood", "10"]
    )
    printed = json.loads(run_undercut("melds", "AS 2S 3S", "TH", "--json").stdout)
    assert printed == {"melds": [["AS", "2S", "3S"]], "loose": ["TH"], "deadwood": 10}


def test_melds_names_what_it_cannot_read():
    assert "7X" in one_line_of(run_undercut("melds", "AS", "7X"))


def test_a_taken_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        settings = {"UNDERCUT_PORT": port, "UNDERCUT_DATABASE": f"sqlite:///{tmp_path}/a.db"}
        line = one_line_of(run_undercut("serve", env=os.environ | settings))
    assert f"Port {port} is already in use" in line


@pytest.mark.parametrize(
    "url", ["sqlite:///{}/file/a.db", "sqlite:///{}/file", "sqlite:///{}", "x"]
)
def test_an_unusable_database_gets_one_line(tmp_path, url):
    (tmp_path / "file").write_text("Neither a folder nor a database. " * 10)
    failed = run_undercut("serve", "--port", 0, "--database", url.format(tmp_path))
    assert "database" in one_line_of(failed)
