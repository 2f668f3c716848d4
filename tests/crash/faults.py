"""Sites made of real processes, and the things that can go wrong with them."""

import asyncio
import random
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.crash.crowd import Crowd
from tests.server import Server, wait_until
from tests.services import Postgres, Redis

OUTCOMES_THAT_MUST_BE_ZERO = (
    "moves lost",
    "moves applied twice or untold",
    "turns lost to a stand-in",
)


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
        self.faults = [self.kill_a_node, self.freeze_a_node, self.kill_a_worker, self.drain_a_node]

    def __enter__(self):
        self.disk = self.enter_context(small_disk())
        database, flags = self.disk and f"sqlite:///{self.disk}/site.db", ()
        if self._clustered:
            self.postgres = self.enter_context(Postgres(self.disk))
            self.redis = self.enter_context(Redis())
            database, flags = self.postgres.new_database(), ("--redis", self.redis.url)
            self.faults += [self.stop_redis, self.crash_postgresql]
        if self.disk or not self._clustered:
            self.faults.append(self.fill_the_disk)
        folders = [self._folder / name for name in "ab"[: 1 + self._clustered]]
        self.nodes = [self.enter_context(Server(f, *flags, database=database)) for f in folders]
        return self

    async def endure(self, faults, tables):
        crowd = Crowd(self.nodes, tables, self.chance.random())
        for fault in faults:
            await crowd.wait_for_progress()
            await asyncio.to_thread(fault)
            crowd.counts[fault.__name__.replace("_", " ")] += 1
        await crowd.wait_for_progress()
        return await crowd.finish()

    def kill_a_node(self):
        node = self.chance.choice(self.nodes)
        node.kill()
        node.start()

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
