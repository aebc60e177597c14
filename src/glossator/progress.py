"""Progress of long work on standard error. Silent until a command turns it on."""

import sys
from collections.abc import Iterable
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

shown: ContextVar[bool] = ContextVar("shown", default=False)


def track(items: Iterable[T], total: int, label: str, done: int = 0) -> Iterable[T]:
    if not shown.get():
        return items
    from tqdm import tqdm

    pause = 1 if sys.stderr.isatty() else 30  # A log file wants few lines.
    return tqdm(items, label, total, False, initial=done, delay=pause, mininterval=pause)


def say(message: str) -> None:
    if shown.get():
        print(message, file=sys.stderr, flush=True)
