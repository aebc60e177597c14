"""The library's SQLite file: its tables, its format version, and its errors as one line."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection

from glossator.errors import InputError

FORMAT_VERSION = 1

_APPLICATION_ID = int.from_bytes(b"Glos")
_HEADER_BYTES = 100
_PATIENCE = 60  # seconds to wait for another writer
# Paths are bytes, since a file's name need not be valid text.
_TABLES = f"""
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS papers (
    id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE,
    fingerprint BLOB, title TEXT, language TEXT, symbols INTEGER, problems INTEGER, warnings TEXT,
    failure TEXT, failed_fingerprint BLOB
);
CREATE INDEX IF NOT EXISTS papers_by_fingerprint ON papers (fingerprint);
CREATE TABLE IF NOT EXISTS contents (
    paper INTEGER PRIMARY KEY REFERENCES papers, entries BLOB, symbols BLOB, analysis BLOB
);
CREATE VIRTUAL TABLE IF NOT EXISTS terms USING fts5 (
    words, content='', detail=none, columnsize=0, tokenize=ascii
);
CREATE TABLE IF NOT EXISTS seen (
    path BLOB, fact TEXT, stamp TEXT, value BLOB, PRIMARY KEY (path, fact)
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


@contextmanager
def connect(path: Path, create: bool = False) -> Iterator[Connection]:
    try:
        with closing(_open(path, create)) as db:
            _check(db, path, create)
            yield db
    except sqlite3.Error as error:
        raise InputError(_explain(error, path)) from error


@contextmanager
def transaction(db: Connection, write: bool = True) -> Iterator[None]:
    """All or nothing. A reader sees one state of the library throughout."""
    with db:
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield


def _open(path: Path, create: bool) -> Connection:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise InputError(f"{path} is a folder, not a Glossator library")
    mode = "rwc"
    if os.path.exists(path):  # noqa: PTH110
        if 0 < path.stat().st_size < _HEADER_BYTES:  # SQLite would write over a file of one byte.
            raise InputError(f"{path} is not a Glossator library")
        # A reader of a write-ahead log makes files beside it, which a read-only disk forbids.
        frozen = not os.access(path.parent, os.W_OK) and not Path(f"{path}-wal").exists()
        mode = "ro&immutable=1" if frozen else "rw"
    elif not create:
        raise InputError(f"there is no library at {path}: make one with `glossator index`")
    address = f"{path.resolve().as_uri()}?mode={mode}"
    return sqlite3.connect(address, _PATIENCE, isolation_level=None, uri=True)


def _check(db: Connection, path: Path, create: bool) -> None:
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if create and not (application or version or tables):
        db.executescript(_TABLES)
    elif application != _APPLICATION_ID:
        raise InputError(f"{path} is not a Glossator library")
    elif version > FORMAT_VERSION:
        raise InputError(f"{path} is a library of format {version}: upgrade Glossator to open it")


def _explain(error: sqlite3.Error, path: Path) -> str:
    causes = {
        sqlite3.SQLITE_NOTADB: f"{path} is not a Glossator library",
        sqlite3.SQLITE_FULL: f"cannot write {path}: the disk is full; finished papers are kept",
        sqlite3.SQLITE_IOERR: f"cannot use {path}: the disk is full or faulty ({error})",
        sqlite3.SQLITE_CORRUPT: f"the library {path} is damaged: index into a new file",
        sqlite3.SQLITE_BUSY: f"{path} is locked by another program",
    }
    return causes.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, f"cannot use {path}: {error}")
