import os
import signal

from tests.local_node import eventually
from undercut.cluster.pools import Pool, PoolSettings
from undercut.cluster.side_pool import SidePool
from undercut.cluster.supervisor import Supervisor


async def test_another_process_works_only_while_its_own_is_starting():
    own, other = (Pool(PoolSettings(name, 3600, 9)) for name in ("own", "other"))
    supervisor = Supervisor()
    side = SidePool(own, other, supervisor)

    async def own_worker():
        worker = await side.run(os.getpid)
        return worker != helper and worker

    async def has_noticed_the_death():
        return not own.is_started

    try:
        helper = await other.run(os.getpid)
        assert await side.run(os.getpid) == helper
        first = await eventually(own_worker, 60)
        os.kill(first, signal.SIGKILL)
        await eventually(has_noticed_the_death, 60)
        assert await side.run(os.getpid) == helper
        assert await eventually(own_worker, 60) != first
    finally:
        await supervisor.stop()
        await own.close()
        await other.close()
