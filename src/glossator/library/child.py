"""The process that reads papers: tasks come on standard input, outcomes leave on its output."""

import faulthandler
import os
import signal
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from msgspec import msgpack

from glossator import pipeline
from glossator.errors import InputError
from glossator.library.entries import reading_of
from glossator.library.tasks import Failure, Outcome, Task, receive, send
from glossator.models.session import threads
from glossator.readers import read_data

_GRACE = 10  # seconds past the limit, after which no parent is coming to end this process


def main(models: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C stops.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not pass for an answer.
    threads.set(1)
    tasks: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(tasks,), daemon=True).start()
    send(answers, msgpack.encode(os.getpid()))
    while True:
        task = msgpack.decode(tasks.get(), type=Task)
        # This watchdog works even while a regular expression holds the interpreter.
        faulthandler.dump_traceback_later(task.limits.seconds + _GRACE, exit=True)
        outcome = _read(task, models)
        faulthandler.cancel_dump_traceback_later()
        send(answers, msgpack.encode(outcome))


def _listen(tasks: SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent ends, however it ends, and then this process must too."""
    # Not sys.stdin, whose lock the interpreter needs in order to end.
    with suppress(EOFError, OSError), os.fdopen(os.dup(0), "rb") as pipe:
        while True:
            tasks.put(receive(pipe))
    os._exit(0)


def _read(task: Task, models: list[str]) -> Outcome:
    name, data = next(iter(task.files.items()))
    try:
        return reading_of(pipeline.analyse(read_data(data, name, task.files), models))
    except InputError as error:
        return Failure(str(error), lasting=True)
    except Exception as error:  # A fault in one paper's reading must not stop the others.
        return Failure(f"crashed with {error!r:.300}")


if __name__ == "__main__":
    main(sys.argv[1:])
