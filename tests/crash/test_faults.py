"""Each fault once, under load. benchmarks/faults.py runs many more."""

import pytest

from tests.crash.faults import OUTCOMES_THAT_MUST_BE_ZERO, Site


@pytest.mark.parametrize("clustered", [False, True], ids=["sqlite", "cluster"])
async def test_no_acknowledged_move_is_lost_or_repeated_and_every_game_ends(tmp_path, clustered):
    with Site(tmp_path, clustered) as site:
        counts = await site.endure(site.faults, tables=4)
        logs = "".join(node.output for node in site.nodes)
    assert [counts[outcome] for outcome in OUTCOMES_THAT_MUST_BE_ZERO] == [0, 0, 0], counts
    assert counts["moves resent"] > 0
    assert "worker_died" in logs
    assert "Traceback" not in logs, logs
