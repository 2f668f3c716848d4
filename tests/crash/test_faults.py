"""Each fault once, under load. benchmarks/faults.py runs many more."""

import pytest

from tests.crash.audit import OUTCOMES_THAT_MUST_BE_ZERO
from tests.crash.faults import Site


# A dozen faults and restarts in a row take minutes on a busy machine.
@pytest.mark.timeout(600)
@pytest.mark.parametrize("clustered", [False, True], ids=["sqlite", "cluster"])
async def test_no_acknowledged_move_is_lost_or_repeated_and_every_game_ends(tmp_path, clustered):
    with Site(tmp_path, clustered) as site:
        counts = dict(await site.endure(site.faults, tables=6))
    logs = "".join(node.output for node in site.nodes)
    assert "Traceback" not in logs, logs
    assert not [outcome for outcome in OUTCOMES_THAT_MUST_BE_ZERO if counts[outcome]], counts
    assert counts["moves resent after a fault"] >= counts["moves held in flight for a kill"] == 1
    assert counts["moves resent after a deliberate cut"] > 0
    assert counts["moves made after a backup"] > 0
    for event in ("worker_died", "store_restored", "store_slow", "table_damaged"):
        assert event in logs
