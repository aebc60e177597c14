"""A real Dask scheduler and real workers, on this machine's loopback address only."""

import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from glossator import InputError

pytest.importorskip("distributed")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These tests send POSIX signals")

LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@pytest.fixture(scope="module")
def cluster(gates, start, tmp_path_factory):
    home = tmp_path_factory.mktemp("dask")
    card = home / "scheduler.json"
    scheduler = start("dask", "scheduler", *LOCAL, "--port", 0, "--scheduler-file", card, **QUIET)
    for _ in range(2):
        options = ("--no-nanny", "--nthreads", 1, "--local-directory", home)
        start("dask", "worker", *LOCAL, *options, "--scheduler-file", card, **QUIET)
    gates.until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
    return json.loads(card.read_text())["address"], scheduler, home


def index(start, folder, library, address, *options):
    return start(
        "glossator", "index", folder, "--library", library.path, "--scheduler", address, *options
    )


def test_a_worker_with_other_models_is_refused(cluster, write, library, monkeypatch):
    monkeypatch.setattr("glossator.library.indexer.reader_fingerprint", lambda *_: b"other")
    with pytest.raises(InputError, match="another version of Glossator or of its models"):
        library.index(write({"a.txt": "fine"}), scheduler=cluster[0])
    assert library.papers() == []


def test_files_and_models_travel_and_a_killed_worker_loses_nothing(
    gates, start, cluster, write, library, stored, model
):
    address, _, home = cluster
    folder = write({"a.txt": "wait first", "b.txt": "crash", "c.txt": "fine"})
    indexer = index(start, folder, library, address, "--model", model)
    child, worker = gates.reached("first")
    (folder / "a.txt").unlink()
    shutil.rmtree(model)
    worker.kill()
    assert gates.ended(child)
    assert gates.reached("first")[1] != worker
    gates.open("first")
    out, err = indexer.communicate()
    assert (indexer.returncode, out) == (1, "2 stored, 0 skipped, 1 failed\n")
    assert "b.txt: the worker crashed with SIGSEGV" in err
    assert stored() == ["a.txt", "c.txt"]
    copy = Path(library.analysis("a.txt").title)  # The stand-in names the model that it was given.
    assert copy.is_relative_to(home)
    assert (copy / "model.onnx").read_bytes() == b"weights"


def test_a_killed_scheduler_gives_one_line_and_a_rerun_completes(
    gates, start, cluster, write, library, stored
):
    address, scheduler, _ = cluster
    folder = write({"a.txt": "fine, and the longest", "b.txt": "wait second"})
    indexer = index(start, folder, library, address, "--jobs", 1)
    gates.reached("second")
    scheduler.kill()
    _, err = indexer.communicate()
    assert (indexer.returncode, "Traceback" in err) == (1, False)
    assert "the scheduler at" in err.splitlines()[-1]
    assert stored() == ["a.txt"]
    gates.open("second")
    assert str(library.index(folder)) == "1 stored, 1 skipped, 0 failed"


def test_no_scheduler_gives_one_line(run, write, library, monkeypatch):
    monkeypatch.setattr("glossator.library.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        folder = write({"a.txt": "fine"})
        status, _, err = run("index", folder, "--library", library.path, "--scheduler", address)
    assert (status, err.count("\n")) == (1, 1)
    assert f"cannot use the scheduler at {address}" in err
