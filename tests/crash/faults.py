"""Sites made of real processes, and the things that can go wrong with them."""

import asyncio
import inspect
import random
import resource
import shutil
import signal
import subprocess
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.crash.audit import audit
from tests.crash.backups import back_up, restore, tables_in
from tests.crash.crowd import Crowd
from tests.crash.machine import DAY, HOUR, Machine, PostgresOn
from tests.rigging import sql
from tests.server import Server, wait_until
from tests.services import Redis


@contextmanager
def small_disk():
    """A folder on a file system of its own, or None where we may not mount one."""
    with tempfile.TemporaryDirectory(prefix="undercut-disk-") as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=300m,mode=1777", "tmpfs", folder]
        if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
            yield None
            return
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


class Site(ExitStack):
    def __init__(self, folder, clustered, seed=0):
        super().__init__()
        self.chance, self._folder, self._clustered = random.Random(seed), Path(folder), clustered
        self.postgres = None
        self.faults = [
            self.kill_a_node,
            self.jump_a_clock,
            self.freeze_a_node,
            self.corrupt_a_row,
            self.kill_a_worker,
            self.restore_a_backup,
            self.kill_a_node_in_mid_move,
            self.slow_the_disk,
            self.drain_a_node,
        ]

    def __enter__(self):
        with ExitStack() as if_it_fails:
            if_it_fails.push(self)
            self._start()
            if_it_fails.pop_all()
        return self

    def _start(self):
        self.disk = self.enter_context(small_disk())
        self._machines = [self.enter_context(Machine()) for _ in range(1 + self._clustered)]
        self._database_machine = self._machines[0]
        database, flags = self.disk and f"sqlite:///{self.disk}/site.db", ()
        if self._clustered:
            self._database_machine = self.enter_context(Machine())
            self.postgres = self.enter_context(PostgresOn(self._database_machine, self.disk))
            self.redis = self.enter_context(Redis())
            database, flags = self.postgres.new_database(), ("--redis", self.redis.url)
            self.faults += [self.stop_redis, self.crash_postgresql]
        if self.disk or not self._clustered:
            self.faults.append(self.fill_the_disk)
        self.nodes = [
            self.enter_context(
                Server(self._folder / name, *flags, database=database, env=machine.environment)
            )
            for name, machine in zip("ab", self._machines, strict=False)
        ]
        self.database = self.nodes[0].database

    async def endure(self, faults, tables):
        """Returns counts of what happened, and of what the audit found."""
        self.crowd = crowd = Crowd(self.nodes, tables, self.chance.random())
        for fault in faults:
            await crowd.wait_for_progress()
            await (fault() if inspect.iscoroutinefunction(fault) else asyncio.to_thread(fault))
            crowd.counts["fault: " + fault.__name__.replace("_", " ")] += 1
        await crowd.wait_for_progress()
        await crowd.finish()
        crowd.counts.update(await audit(crowd))
        return crowd.counts

    def kill_a_node(self):
        node = self.chance.choice(self.nodes)
        node.kill()
        node.start()

    async def kill_a_node_in_mid_move(self):
        """The disk stalls first, so the move that is sent next can't have been answered."""
        crowd = self.crowd
        with ExitStack() as stalled:
            while True:
                async with crowd.holding_still():
                    # Any other move might be refused, which takes no write.
                    sure = [p for p in crowd.players if p.chosen and p.restored_step is None]
                    if player := next((p for p in sure if p.chosen.text != "next"), None):
                        node, move, crowd.may_cut = player.node, player.chosen, False
                        stalled.enter_context(self._database_machine.slow_disk(600))
                        break
                await asyncio.sleep(0.1)
            await crowd.until(lambda: player.chosen is not move)
            # Time for the write to reach the log, where it outlives the node.
            await asyncio.sleep(0.2)
            node.kill()
            assert player.unanswered is move, "a move was answered before it was on the disk"
        crowd.may_cut = True
        await asyncio.to_thread(node.start)
        await crowd.until(lambda: player.unanswered is not move)
        assert move in player.acknowledged
        crowd.counts["moves held in flight for a kill"] += 1

    def drain_a_node(self):
        node = self.chance.choice(self.nodes)
        node.process.terminate()
        node.process.wait(30)
        node.start()

    def freeze_a_node(self):
        process = self.chance.choice(self.nodes).process
        process.send_signal(signal.SIGSTOP)
        # Some freezes are long enough for the node to be given up for dead.
        time.sleep(self.chance.choice([1, 3, 7]))
        process.send_signal(signal.SIGCONT)

    def kill_a_worker(self):
        for worker in wait_until(lambda: [w for node in self.nodes for w in node.workers()]):
            worker.kill()

    def stop_redis(self):
        self.redis.kill()
        time.sleep(self.chance.uniform(1, 3))
        self.redis.start()

    def crash_postgresql(self):
        self.postgres.crash()
        time.sleep(self.chance.choice([0, 1, 5]))
        self.postgres.start()

    def slow_the_disk(self):
        with self._database_machine.slow_disk(1.1):
            time.sleep(6)
            wait_until(lambda: any(node.logged("store_slow") for node in self.nodes), 60)

    def jump_a_clock(self):
        """It stays wrong until the next jump, which is always to another time."""
        machine = self.chance.choice(self._machines)
        others = [jump for jump in (-HOUR, 0, 31 * DAY) if jump != machine.seconds_ahead]
        machine.set_calendar(self.chance.choice(others))

    async def restore_a_backup(self):
        """Play goes on during the backup and after it. PostgreSQL's nodes never stop."""
        file = self._folder / f"backup-{uuid.uuid4().hex}"
        await asyncio.to_thread(back_up, self.database, file)
        tables = await asyncio.to_thread(tables_in, file, self.postgres, self.crowd.damaged)
        await self.crowd.wait_for_progress()
        # Otherwise no acknowledgement could be placed before or after the restore.
        async with self.crowd.going_back_to(tables):
            if not self._clustered:
                self.nodes[0].kill()
            await asyncio.to_thread(restore, self.database, file)
            if not self._clustered:
                await asyncio.to_thread(self.nodes[0].start)
        file.unlink()

    async def corrupt_a_row(self):
        """Truncates a game in play. Its players try on for a while, and then give it up."""
        crowd = self.crowd
        # With its version unchanged, the next move would write over the damage.
        truncate = (
            "UPDATE tables SET state = substr(state, 1, 200), version = version + 1"
            " WHERE id = :id AND status = 'playing' RETURNING id"
        )
        while True:
            playing = await crowd.until(lambda: [p for p in crowd.players if not p.task.done()])
            table = self.chance.choice(playing).table
            crowd.damaged.add(table)
            if await asyncio.to_thread(sql, self.database, truncate, id=table):
                break
            crowd.damaged.remove(table)
        refused = await crowd.request("GET", f"tables/{table}/record", expected=410)
        assert refused.json()["code"] == "damaged"
        await asyncio.sleep(2)
        crowd.abandon(table)

    def fill_the_disk(self):
        if self.disk:
            with suppress(OSError), (self.disk / "filler").open("wb", buffering=0) as filler:
                while True:
                    filler.write(bytes(2**20))
            time.sleep(3)
            (self.disk / "filler").unlink()
            if self._clustered:
                # PostgreSQL shuts down if it can't write its log, and an operator restarts it.
                self.postgres.crash()
                self.postgres.start()
            return
        # The nearest thing without a disk to fill: the node may write nothing.
        process, unlimited = psutil.Process(self.nodes[0].process.pid), resource.RLIM_INFINITY
        process.rlimit(resource.RLIMIT_FSIZE, (0, unlimited))
        time.sleep(3)
        process.rlimit(resource.RLIMIT_FSIZE, (unlimited, unlimited))
