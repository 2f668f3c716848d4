import subprocess
import sys

# In a process of its own, since a collector takes over the interpreter's.
SCRIPT = """
import gc, sys, weakref
from undercut.cli.collector import Collector

class Cycle:
    def __init__(self):
        self.itself = self

connections = 0
collector = Collector(lambda: connections)
garbage = Cycle()
seen = weakref.ref(garbage)
# Old, so that only a full collection can find it.
gc.collect()
del garbage
connections = sys.getallocatedblocks() // 100
crowd = [[object() for _ in range(300)] for _ in range(connections)]
collector.weigh()
print(seen() is None)
connections = 0
collector.weigh()
print(seen() is None)
"""


def test_only_memory_that_the_crowd_does_not_explain_starts_a_full_collection():
    run = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["False", "True"]
