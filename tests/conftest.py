import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from glossator import progress
from glossator.cli import main
from glossator.readers import read_document

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(monkeypatch, capsys):
    """Run the command in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["glossator", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            main()
        progress.shown.set(False)
        return Result(stopped.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def example():
    return Path(__file__).parent.parent / "examples" / "stirred-tank.tex"


@pytest.fixture
def latex(tmp_path):
    """The Document of a LaTeX body."""

    def latex(body):
        path = tmp_path / "paper.tex"
        path.write_text(
            f"\\documentclass{{article}}\\begin{{document}}\n{body}\n\\end{{document}}", "utf-8"
        )
        return read_document(path)

    return latex
