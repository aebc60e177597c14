"""The same work on Dask distributed. Papers and chosen models travel; no disk is shared."""

import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, get_worker

from glossator.errors import InputError
from glossator.files import read_bytes
from glossator.library.fingerprints import model_files, reader_fingerprint
from glossator.library.pools import Pool
from glossator.library.tasks import Failure, Outcome, Task
from glossator.library.workers import Workers
from glossator.progress import say

_CONNECT_SECONDS = 10


class _Reader(WorkerPlugin):
    """Given by the scheduler to every worker, also to one that joins later."""

    idempotent = True

    def __init__(self, models: Sequence[Path], fingerprint: bytes) -> None:
        self.name = f"glossator-{fingerprint.hex()[:32]}"
        self._fingerprint = fingerprint
        self._models = [
            {name: read_bytes(path) for name, path in model_files(model).items()}
            for model in models
        ]

    def setup(self, worker: Any) -> None:
        folders = [
            Path(worker.local_directory, self.name, str(n)) for n in range(len(self._models))
        ]
        for folder in folders:
            for name, data in self._models.pop(0).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
        self.is_alike = reader_fingerprint(folders) == self._fingerprint
        self.workers = Workers(folders)

    def teardown(self, worker: Any) -> None:
        self.workers.close()


@contextmanager
def cluster_pool(
    address: str, jobs: int | None, models: Sequence[Path], fingerprint: bytes
) -> Iterator[Pool]:
    reader = _Reader(models, fingerprint)
    with _explained(address):
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    with client:
        with _explained(address):
            client.register_plugin(reader)
            if not client.nthreads():
                say(f"waiting for a worker to join {address}")
        executor = client.get_executor(pure=False)

        def submit(task: Task) -> Future[Outcome]:
            with _explained(address), warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                future: Future[Outcome] = executor.submit(_read, reader.name, task)
                return future

        def room() -> int:
            with _explained(address):
                return jobs or max(1, 2 * sum(client.nthreads().values()))

        yield Pool(submit, partial(_result, address), room)


def _read(plugin: str, task: Task) -> Outcome:
    worker = get_worker()
    reader = worker.plugins[plugin]
    assert isinstance(reader, _Reader)
    if not reader.is_alike:
        raise InputError(
            f"the worker {worker.address} has another version of Glossator or of its models:"
            " install the same one on every machine"
        )
    return reader.workers.read(task)


def _result(address: str, future: Future[Outcome]) -> Outcome:
    with _explained(address):
        try:
            return future.result()
        except KilledWorker:
            return Failure("each Dask worker that was given this paper died")


@contextmanager
def _explained(address: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except CancelledError as error:
        raise InputError(f"lost the scheduler at {address}; finished papers are kept") from error
    except Exception as error:  # Dask passes on whatever a remote process raised.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise InputError(f"cannot use the scheduler at {address}: {cause}") from error
