"""Where tasks run. This is one machine; `cluster` gives the same for many."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from glossator.library.tasks import Outcome, Task
from glossator.library.workers import Workers

_BYTES_A_WORKER = 10**9


class Pool(NamedTuple):
    submit: Callable[[Task], Future[Outcome]]
    result: Callable[[Future[Outcome]], Outcome]
    room: Callable[[], int]
    """How many tasks to have out at once: enough that no worker waits, and no more."""


@contextmanager
def local_pool(jobs: int | None, models: Sequence[Path]) -> Iterator[Pool]:
    count = jobs or _default_jobs()
    # The workers close first, which frees the threads that wait for them.
    with ThreadPoolExecutor(count) as threads, closing(Workers(models)) as workers:
        yield Pool(
            lambda task: threads.submit(workers.read, task), Future.result, lambda: count + 1
        )


def _default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, int(psutil.virtual_memory().total) // _BYTES_A_WORKER))
