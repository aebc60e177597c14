"""A model folder run by ONNX Runtime."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from glossator.errors import InputError
from glossator.models import folder as layout
from glossator.models.encoding import Encoder, Window
from glossator.models.problem_model import ProblemModel
from glossator.models.symbol_model import Output, SymbolModel
from glossator.progress import track

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
_THREADS = min(_CORES or 1, 8)

threads: ContextVar[int] = ContextVar("threads", default=_THREADS)
"""How many sentences a model reads side by side."""


class Graph:
    """Takes its inputs by name from a tuple."""

    def __init__(self, path: Path) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self._names = [entry.name for entry in self._session.get_inputs()]

    def run(self, inputs: object) -> Any:
        return self._session.run(None, {name: getattr(inputs, name) for name in self._names})

    def run_each(self, inputs: Sequence[object]) -> Iterator[Any]:
        """One sentence a call, so that no answer depends on its neighbours."""
        pool = ThreadPoolExecutor(threads.get())
        try:
            yield from track(pool.map(self.run, inputs), len(inputs), "Reading")
        finally:
            pool.shutdown(cancel_futures=True)


def load_model(folder: Path) -> SymbolModel:
    manifest = layout.read_manifest(folder, layout.SymbolManifest)
    tokenizer, graph = _open(folder, layout.GRAPH)
    encoder = Encoder(tokenizer, manifest.method)
    return SymbolModel(encoder, partial(_outputs, graph), manifest.calibration)


def load_problem_model(folder: Path) -> ProblemModel:
    manifest = layout.read_manifest(folder, layout.ProblemManifest)
    tokenizer, sentence, context = _open(folder, layout.GRAPH, layout.CONTEXT_GRAPH)
    with _whole(folder):
        gate, senses = (
            np.load(folder / name).astype(np.float32)
            for name in (layout.GATE, layout.SENSE_WEIGHTS)
        )
    return ProblemModel(tokenizer, sentence.run_each, context.run, gate, senses, manifest.threshold)


def _outputs(graph: Graph, windows: Sequence[Window]) -> Iterator[Output]:
    return ((spans.tolist(), chances.tolist()) for spans, chances in graph.run_each(windows))


def _open(folder: Path, *graphs: str) -> tuple[Any, ...]:
    return _opened(folder.resolve(), (folder / layout.MANIFEST).stat().st_mtime_ns, graphs)


@lru_cache(maxsize=4)
def _opened(folder: Path, _written: int, graphs: tuple[str, ...]) -> tuple[Any, ...]:
    with _whole(folder):
        tokenizer = Tokenizer.from_file(str(folder / layout.TOKENIZER))
        return tokenizer, *(Graph(folder / name) for name in graphs)


@contextmanager
def _whole(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The libraries have no narrower base class.
        cause = str(error).partition("\n")[0]
        raise InputError(f"the model in {folder} is damaged: {cause}") from error
