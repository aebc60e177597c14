"""`glossator.Library`: what the commands `index`, `papers`, `search` and `compare` do."""

import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, get_args

from glossator.analysis import Analysis, Symbol
from glossator.errors import InputError
from glossator.library import store
from glossator.library.database import connect, transaction
from glossator.library.entries import unpack
from glossator.library.results import By, Hit, Paper, Report

if TYPE_CHECKING:
    from glossator.comparison import Comparison
    from glossator.library.pools import Pool

Name = str | os.PathLike[str]

_A_YEAR = 365 * 24 * 3600


class Library:
    """Many papers in one file, which `index` makes. Each call opens it, so nothing needs closing.

    A paper is given by its path or by its name in `papers()`; a folder stands for all below it.
    """

    def __init__(self, path: Name) -> None:
        self.path = Path(path).absolute()

    def index(
        self,
        paths: Name | Iterable[Name],
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
        models: Iterable[Name] = (),
        timeout: float = 300,
        memory: int = 2000,
    ) -> Report:
        """Read the new and changed papers, each within `timeout` seconds and `memory` megabytes.

        A paper that fails is named in the report, and raises nothing.
        """
        from glossator.library.indexer import Indexer
        from glossator.library.tasks import Limits
        from glossator.library.walk import existing
        from glossator.models.folder import model_folders

        if not (timeout > 0 and memory > 0 and (jobs is None or jobs > 0)):
            raise ValueError("jobs, timeout and memory must be above 0")
        if scheduler and not find_spec("distributed"):
            raise InputError('a scheduler needs Dask: run pip install ".[cluster]" in a clone')
        found, folders = existing(_each(paths)), [Path(model) for model in _each(models)]
        model_folders(folders)  # A wrong folder is refused before a library is made.
        with connect(self.path, create=True) as db:
            indexer = Indexer(db, folders)
            if work := indexer.plan(found):
                with _pool(scheduler, jobs, folders, indexer.reader) as pool:
                    indexer.run(work, pool, Limits(min(timeout, _A_YEAR), memory))
            return indexer.report

    def search(self, query: str, *, by: By | None = None, limit: int = 20) -> list[Hit]:
        """The best findings, by symbol, unit, meaning and problem, or `by` one of them."""
        from glossator.library.search import search

        if by not in (None, *get_args(By)) or limit < 1:
            raise ValueError(f"by is one of {', '.join(get_args(By))}, and limit is above 0")
        with self._open() as db:
            return search(db, query, by, min(limit, 2**62))

    def papers(self, papers: Name | Iterable[Name] = ()) -> list[Paper]:
        """These papers, or all in the order of their paths. Those that failed are among them."""
        with self._open() as db:
            return list(store.describe(db, _selected(db, papers) or None).values())

    def analysis(self, paper: Name) -> Analysis:
        """All that `glossator.read` gave for a paper, without its files."""
        with self._open() as db:
            number, *others = store.select(db, paper)
            if others:
                raise InputError(f"{paper} holds {1 + len(others)} papers: name one")
            sql = "SELECT analysis, failure FROM papers LEFT JOIN contents ON paper = id"
            data, failure = db.execute(f"{sql} WHERE id = ?", (number,)).fetchone()
        if data is None:
            raise InputError(f"{paper} could not be read: {failure}")
        return Analysis.from_json(zlib.decompress(data))

    def symbols(self, papers: Name | Iterable[Name] = ()) -> dict[str, tuple[Symbol, ...]]:
        """The symbols of these papers, or of all, by the paper's name."""
        with self._open() as db:
            chosen = _selected(db, papers) or None
            return {
                paper.name: unpack(data, tuple[Symbol, ...])
                for number, paper in store.describe(db, chosen).items()
                for (data,) in db.execute("SELECT symbols FROM contents WHERE paper = ?", (number,))
            }

    def compare(self, papers: Name | Iterable[Name] = ()) -> "Comparison":
        """Which symbol and unit each of these papers, or of all, uses for each quantity."""
        from glossator.library.compare import compare

        return compare(self.symbols(papers))

    def remove(self, papers: Name | Iterable[Name]) -> list[Paper]:
        """Take papers out of the library, and none if one is unknown. Their files stay."""
        with self._open(write=True) as db:
            return _remove(db, _selected(db, papers))

    def remove_missing(self) -> list[Paper]:
        """Take out the papers whose files are gone."""
        with self._open(write=True) as db:
            rows = db.execute("SELECT id, path FROM papers ORDER BY path")
            return _remove(db, [number for number, path in rows if not os.path.lexists(path)])

    @contextmanager
    def _open(self, write: bool = False) -> Iterator[Connection]:
        with connect(self.path) as db, transaction(db, write):
            yield db


def _each(names: Name | Iterable[Name]) -> Iterable[Name]:
    return [names] if isinstance(names, str | os.PathLike) else names


def _selected(db: Connection, papers: Name | Iterable[Name]) -> list[int]:
    return list(dict.fromkeys(one for name in _each(papers) for one in store.select(db, name)))


def _remove(db: Connection, numbers: list[int]) -> list[Paper]:
    removed = list(store.describe(db, numbers).values())
    for number in numbers:
        store.remove(db, number)
    return removed


def _pool(
    scheduler: str | None, jobs: int | None, models: Sequence[Path], reader: bytes
) -> AbstractContextManager["Pool"]:
    if scheduler:
        from glossator.library.cluster import cluster_pool

        return cluster_pool(scheduler, jobs, models, reader)
    from glossator.library.pools import local_pool

    return local_pool(jobs, models)
