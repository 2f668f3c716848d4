"""An outside program that answers a line with a line, and can't be trusted to."""

import os
import select
import shlex
import signal
import subprocess
import time
from contextlib import suppress

from undercut.rules.errors import MalformedError

MAX_ANSWER_BYTES = 1024
_ERROR_TAIL_BYTES = 4096


class ForfeitError(Exception):
    """A bot has lost the match by a fault. The message follows the bot's name in a sentence."""


def words_of(command: str) -> list[str]:
    if os.name != "posix":
        raise MalformedError("exec: programs need Linux, macOS or WSL.")
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise MalformedError(f"Can't read the command {command!r:.80}: {error}.") from None
    if not words:
        raise MalformedError("exec: needs a command, as in 'exec:python bot.py'.")
    return words


class Program:
    """One running process, with whatever children it starts."""

    def __init__(self, command: str) -> None:
        words, pipe = words_of(command), subprocess.PIPE
        try:
            # In a session of its own, it can be killed together with its children.
            process = subprocess.Popen(words, 0, None, pipe, pipe, pipe, start_new_session=True)
        except OSError as error:
            raise MalformedError(f"Can't start {words[0]!r:.200}: {error.strerror}.") from None
        assert process.stdin and process.stdout and process.stderr
        self._process = process
        self._pipes = (process.stdin, process.stdout, process.stderr)
        self._input, self._output, self._errors = (pipe.fileno() for pipe in self._pipes)
        self._error_tail = b""
        self._poller = select.poll()
        self._poller.register(self._output, select.POLLIN)
        self._poller.register(self._errors, select.POLLIN)
        for descriptor in (self._input, self._output, self._errors):
            os.set_blocking(descriptor, False)

    def ask(self, line: bytes, seconds: float) -> str:
        deadline, received = time.monotonic() + seconds, b""
        self._send(line + b"\n", deadline)
        while b"\n" not in received and len(received) <= MAX_ANSWER_BYTES:
            left = deadline - time.monotonic()
            if left <= 0:
                raise ForfeitError(f"gave no answer in {seconds:g} s (is each line flushed?)")
            received += self._receive(left)
        answer, _, surplus = received.partition(b"\n")
        if len(answer) > MAX_ANSWER_BYTES:
            raise ForfeitError(f"wrote a line of more than {MAX_ANSWER_BYTES} bytes")
        if surplus.strip():
            raise ForfeitError("wrote more than one line for one view")
        return answer.decode(errors="replace").strip()

    def close(self, patience: float = 0) -> None:
        """`patience` is the seconds it gets to save its work, once its input has ended."""
        try:
            self._pipes[0].close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(patience)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            for pipe in self._pipes:
                pipe.close()

    def _send(self, line: bytes, deadline: float) -> None:
        # Late in a long game, a view is more than a pipe holds.
        while line := line[self._write(line) :]:
            left = deadline - time.monotonic()
            if left <= 0:
                raise ForfeitError("stopped reading its input")
            self._wait_for_room(left)

    def _write(self, data: bytes) -> int:
        try:
            return os.write(self._input, data)
        except BlockingIOError:
            return 0
        except BrokenPipeError:
            raise self._gone() from None

    def _wait_for_room(self, seconds: float) -> None:
        poller = select.poll()
        poller.register(self._input, select.POLLOUT)
        poller.poll(1000 * min(seconds, 0.05))
        # It may be stuck writing errors, and unable to read until those are taken.
        with suppress(BlockingIOError):
            self._read_errors()

    def _receive(self, seconds: float) -> bytes:
        # A child may hold the pipes open after a crash, so the process is watched too.
        ready = dict(self._poller.poll(1000 * min(seconds, 0.5)))
        if self._errors in ready and not self._read_errors():
            self._poller.unregister(self._errors)
        if self._output in ready:
            if data := os.read(self._output, 2 * MAX_ANSWER_BYTES):
                return data
            raise self._gone()
        if not ready and self._process.poll() is not None:
            raise self._gone()
        return b""

    def _read_errors(self) -> bool:
        data = os.read(self._errors, 1 << 16)
        self._error_tail = (self._error_tail + data)[-_ERROR_TAIL_BYTES:]
        return bool(data)

    def _gone(self) -> ForfeitError:
        try:
            status = self._process.wait(1)
            cause = f"died of signal {-status}" if status < 0 else f"exited with status {status}"
        except subprocess.TimeoutExpired:
            cause = "closed its input or output"
        with suppress(BlockingIOError):
            self._read_errors()
        said = self._error_tail.decode(errors="replace").strip().splitlines()
        return ForfeitError(f"{cause}, after saying {said[-1][:200]!r}" if said else cause)
