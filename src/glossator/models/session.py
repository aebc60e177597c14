"""A model folder run by ONNX Runtime."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from glossator.errors import InputError
from glossator.models.encoding import Encoder, Window
from glossator.models.folder import GRAPH, MANIFEST, TOKENIZER, read_manifest
from glossator.models.symbol_model import Output, SymbolModel
from glossator.progress import track

_MAX_THREADS = 8


def load_model(folder: Path) -> SymbolModel:
    read_manifest(folder)
    return _load(folder.resolve(), (folder / MANIFEST).stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _load(folder: Path, _written: int) -> SymbolModel:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    manifest = read_manifest(folder)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    try:
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        session = onnxruntime.InferenceSession(folder / GRAPH, options, ["CPUExecutionProvider"])
    except Exception as error:  # Neither library has a narrower base class.
        cause = str(error).splitlines()[0]
        raise InputError(f"the model in {folder} is damaged: {cause}") from error
    encoder = Encoder(tokenizer, manifest.method)
    return SymbolModel(encoder, partial(_run_all, session), manifest.calibration)


def _run_all(session: Any, windows: Sequence[Window]) -> Iterator[Output]:
    """One window a call, so that no answer depends on its neighbours; calls run side by side."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS))
    try:
        yield from track(pool.map(partial(_run, session), windows), len(windows), "Reading")
    finally:
        pool.shutdown(cancel_futures=True)


def _run(session: Any, window: Window) -> Output:
    inputs = {entry.name: getattr(window, entry.name) for entry in session.get_inputs()}
    spans, chances = session.run(None, inputs)
    return spans.tolist(), chances.tolist()
