import pytest

from glossator.readers import read_paper
from glossator.readers.project import Paper


def _read(source, **others):
    files = {name.replace("_", "."): text.encode() for name, text in others.items()}
    files["main.tex"] = source.encode()
    return read_paper(Paper("main.tex", "latex", ("main.tex",), tuple(files)), files)


@pytest.fixture(scope="session")
def read():
    """Read LaTeX. Keywords are further files: `defs_sty` is `defs.sty`."""
    return _read


@pytest.fixture(scope="session")
def texts():
    return lambda source, **others: [one.text for one in _read(source, **others).sentences]


@pytest.fixture(scope="session")
def blocks():
    def run(source):
        document = _read(source)
        return [
            (
                block.kind,
                block.title,
                [one.text for one in document.sentences[block.start : block.end]],
            )
            for block in document.blocks
        ]

    return run
