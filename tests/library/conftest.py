import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from glossator.library import Library
from glossator.models.folder import BUNDLED


class Gates:
    """Papers that say `wait NAME` stop at a gate until it is opened."""

    def __init__(self, folder):
        self.folder = folder

    def reached(self, name):
        """The process that waits, and its parent."""
        mark = self.until(lambda: next(self.folder.glob(f"{name}.*"), None))
        mark.unlink()
        return [psutil.Process(int(pid)) for pid in mark.name.split(".")[1:]]

    def open(self, name):
        (self.folder / f"open-{name}").touch()

    def ended(self, process):
        def is_over():
            try:
                return process.status() == psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return True

        return self.until(is_over)

    @staticmethod
    def until(condition):
        deadline = time.monotonic() + 90
        while not (result := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return result


@pytest.fixture(scope="module")
def gates(tmp_path_factory):
    gates = Gates(tmp_path_factory.mktemp("gates"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GATES", str(gates.folder))
        patch.setenv("PYTHONPATH", str(Path(__file__).parent / "on_demand"), prepend=os.pathsep)
        yield gates


@pytest.fixture(scope="module")
def start(gates):
    """Start a module in a process of its own, which is killed when the tests are over."""
    started = []

    def start(*arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        started.append(subprocess.Popen([sys.executable, "-m", *map(str, arguments)], **options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "my 図書館?.db")


@pytest.fixture
def write(tmp_path):
    """Write files into one folder, dated a while ago, and give the folder."""

    def write(files):
        for name, text in files.items():
            path = tmp_path / "papers" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
            os.utime(path, (10**9, 10**9))
        return tmp_path / "papers"

    return write


@pytest.fixture
def model(tmp_path):
    """A model folder that only the stand-in reader can use."""
    (tmp_path / "model").mkdir()
    shutil.copy(BUNDLED / "symbols-en" / "model.json", tmp_path / "model")
    (tmp_path / "model" / "model.onnx").write_bytes(b"weights")
    return tmp_path / "model"


@pytest.fixture
def stored(library):
    """The names of the papers that have been read, once the file has been found sound."""

    def stored():
        with closing(sqlite3.connect(library.path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            db.execute("INSERT INTO terms (terms) VALUES ('integrity-check')")
        return [paper.name for paper in library.papers() if paper.symbols is not None]

    return stored
