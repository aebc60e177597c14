"""Papers put into the library's file and taken out. The caller holds the transaction."""

import os
import sys
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path
from sqlite3 import Connection

from msgspec import json

from glossator.errors import InputError
from glossator.library.entries import Entry, Reading, unpack
from glossator.library.results import Paper

_PAPER_BITS, _ENTRY_BITS = 30, 21
_SEPARATOR = os.sep.encode()
_COLUMNS = "id, path, title, language, symbols, problems, warnings, failure"


def key_of(rank: int, paper: int, number: int) -> int:
    """An entry's row in the index. With the rank on top, the first matches are the best ones."""
    return (rank << _PAPER_BITS | paper) << _ENTRY_BITS | number


def split_key(key: int) -> tuple[int, int, int]:
    rest, number = divmod(key, 1 << _ENTRY_BITS)
    return *divmod(rest, 1 << _PAPER_BITS), number


def put(db: Connection, readings: Iterable[tuple[Path, bytes, Reading]]) -> None:
    """Store each reading with its fingerprint, in place of an earlier one of the same path."""
    rows = []
    for path, fingerprint, new in readings:
        paper = _paper_at(db, path)
        _drop_contents(db, paper)
        warnings = json.encode(new.warnings).decode()
        db.execute(
            "UPDATE papers SET fingerprint = ?, title = ?, language = ?, symbols = ?, problems = ?,"
            " warnings = ?, failure = NULL, failed_fingerprint = NULL WHERE id = ?",
            (fingerprint, new.title, new.language, new.defined, new.problems, warnings, paper),
        )
        contents = (paper, new.entries, new.symbols, new.analysis)
        db.execute("INSERT INTO contents VALUES (?, ?, ?, ?)", contents)
        rows += _rows(paper, new.entries)
    db.executemany("INSERT INTO terms (rowid, words) VALUES (?, ?)", sorted(rows))


def set_failure(db: Connection, path: Path, cause: str | None, fingerprint: bytes | None) -> None:
    """With a fingerprint, the paper is not tried again until it changes."""
    db.execute(
        "UPDATE papers SET failure = ?, failed_fingerprint = ? WHERE id = ?",
        (cause, fingerprint, _paper_at(db, path)),
    )


def remove(db: Connection, paper: int) -> None:
    _drop_contents(db, paper)
    db.execute("DELETE FROM seen WHERE path = (SELECT path FROM papers WHERE id = ?)", (paper,))
    db.execute("DELETE FROM papers WHERE id = ?", (paper,))


def describe(db: Connection, ids: Iterable[int] | None = None) -> dict[int, Paper]:
    """The papers with these ids, or all in the order of their paths."""
    if ids is None:
        rows = db.execute(f"SELECT {_COLUMNS} FROM papers ORDER BY path").fetchall()
    else:
        one = f"SELECT {_COLUMNS} FROM papers WHERE id = ?"
        rows = [row for paper in ids for row in db.execute(one, (paper,))]
    start = len(_common_folder(db))
    return {
        paper: Paper(
            as_text(path[start:]).replace(os.sep, "/"), as_text(path), title, language,
            symbols, problems, json.decode(warnings or "[]", type=tuple[str, ...]), failure,
        )
        for paper, path, title, language, symbols, problems, warnings, failure in rows
    }  # fmt: skip


def select(db: Connection, name: str | os.PathLike[str]) -> list[int]:
    """The paper, or the folder of papers, that has this path or this name in the library."""
    listed = Path(os.fsdecode(_common_folder(db)), name)
    for path in (Path(name).resolve(), Path(name).absolute(), listed) if os.fspath(name) else ():
        if found := under(db, path):
            return list(found)
    raise InputError(f"the library has no paper {name}: `glossator papers` lists them")


def under(db: Connection, path: Path) -> dict[int, Path]:
    """The paper at a path, or those below it."""
    folder = os.fsencode(path).rstrip(_SEPARATOR) + _SEPARATOR
    rows = db.execute(
        "SELECT id, path FROM papers WHERE path = ? OR path BETWEEN ? AND ? ORDER BY path",
        (os.fsencode(path), folder, folder + b"\xff"),
    )
    return {paper: Path(os.fsdecode(found)) for paper, found in rows}


def as_text(name: str | bytes | Path) -> str:
    """Bytes of a file's name that are not text are shown as escapes."""
    return os.fsencode(name).decode(sys.getfilesystemencoding(), "backslashreplace")


def _common_folder(db: Connection) -> bytes:
    ends = db.execute("SELECT (SELECT min(path) FROM papers), (SELECT max(path) FROM papers)")
    first, last = ((end or b"").split(_SEPARATOR)[:-1] for end in ends.fetchone())
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(first, last, strict=False))
    return b"".join(name + _SEPARATOR for name, _ in shared)


def _paper_at(db: Connection, path: Path) -> int:
    name = (os.fsencode(path),)
    db.execute("INSERT OR IGNORE INTO papers (path) VALUES (?)", name)
    return int(db.execute("SELECT id FROM papers WHERE path = ?", name).fetchone()[0])


def _drop_contents(db: Connection, paper: int) -> None:
    for (entries,) in db.execute("SELECT entries FROM contents WHERE paper = ?", (paper,)):
        rows = sorted(_rows(paper, entries))
        db.executemany("INSERT INTO terms (terms, rowid, words) VALUES ('delete', ?, ?)", rows)
    db.execute("DELETE FROM contents WHERE paper = ?", (paper,))


def _rows(paper: int, entries: bytes) -> list[tuple[int, str]]:
    """To be sorted: FTS5 starts a new segment at each row that is out of order."""
    found = enumerate(unpack(entries, list[Entry]))
    return [(key_of(entry.rank, paper, number), entry.terms) for number, entry in found]
