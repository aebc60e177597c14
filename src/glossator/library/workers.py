"""Child processes that read papers, and are killed when one takes too much time or memory."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from threading import Lock

import psutil
from msgspec import msgpack

from glossator.library.tasks import Failure, Limits, Outcome, Task, receive, send

_GLANCE = 0.05  # seconds between looks at a child's memory
_START_SECONDS = 300
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}


class _StoppedError(Exception):
    """A child has ended, or must. The message is the cause."""


class Workers:
    """As many children as threads call `read` at once. Each keeps its models between papers."""

    def __init__(self, models: Sequence[Path]) -> None:
        self._models = [str(model.resolve()) for model in models]
        self._idle: list[_Child] = []
        self._closed = False
        self._lock = Lock()

    def read(self, task: Task) -> Outcome:
        try:
            child = self._take()
        except OSError as error:
            return Failure(f"no worker could be started: {error.strerror}")
        try:
            outcome = child.read(task, lambda: self._closed)
        except _StoppedError as stopped:
            child.end()
            return Failure(str(stopped))
        with self._lock:
            # What one large paper left behind must not count against the next.
            if self._closed or child.megabytes() > task.limits.megabytes / 2:
                child.end()
            else:
                self._idle.append(child)
        return outcome

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._idle:
                self._idle.pop().end()

    def _take(self) -> "_Child":
        with self._lock:
            while self._idle:
                child = self._idle.pop()
                if child.process.poll() is None:
                    return child
                child.end()
        return _Child(self._models)


class _Child:
    def __init__(self, models: list[str]) -> None:
        # With -P, a random.py among the papers is not imported.
        command = [sys.executable, "-P", "-m", "glossator.library.child", *models]
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=nowhere, env=os.environ | _ONE_THREAD
        )
        self._talk = ThreadPoolExecutor(1)  # Windows cannot wait on a pipe with a time limit.
        self._pid: int | None = None

    def read(self, task: Task, is_called_off: Callable[[], bool]) -> Outcome:
        if self._pid is None:
            # The child says when it is ready, and who it is: on Windows, not the one started.
            starting = Limits(_START_SECONDS, task.limits.megabytes)
            self._pid = msgpack.decode(self._ask(b"", starting, is_called_off))
        answer = self._ask(msgpack.encode(task), task.limits, is_called_off)
        outcome: Outcome = msgpack.decode(answer, type=Outcome)
        return outcome

    def megabytes(self) -> float:
        with suppress(psutil.Error):
            return float(psutil.Process(self._pid or self.process.pid).memory_info().rss / 1e6)
        return 0

    def end(self) -> None:
        self.process.kill()
        self._talk.shutdown()
        with suppress(OSError), self.process:  # Closes the pipes, and waits.
            pass

    def _ask(self, message: bytes, limits: Limits, is_called_off: Callable[[], bool]) -> bytes:
        deadline = time.monotonic() + limits.seconds
        answer = self._talk.submit(self._exchange, message)
        while not wait([answer], _GLANCE).done:
            if time.monotonic() > deadline:
                raise _StoppedError(f"took over the time limit of {limits.seconds:g} s")
            if self.megabytes() > limits.megabytes:
                raise _StoppedError(f"needed over the memory limit of {limits.megabytes} MB")
            if is_called_off():
                raise _StoppedError("indexing was stopped")
        return answer.result()

    def _exchange(self, message: bytes) -> bytes:
        assert self.process.stdin and self.process.stdout
        try:
            if message:
                send(self.process.stdin, message)
            return receive(self.process.stdout)
        except (EOFError, OSError):
            raise _StoppedError(_cause_of(self.process.wait())) from None


def _cause_of(status: int) -> str:
    if status >= 0:
        return f"the worker crashed with exit status {status}"
    name = {one.value: one.name for one in signal.Signals}.get(-status, f"signal {-status}")
    return (
        f"the worker {'was killed by' if name in ('SIGKILL', 'SIGTERM') else 'crashed with'} {name}"
    )
