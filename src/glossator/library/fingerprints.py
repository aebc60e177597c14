"""Whether a paper or a model has changed, without reading again a file that has not."""

import hashlib
import os
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from sqlite3 import Connection

from glossator.errors import InputError
from glossator.library.database import transaction
from glossator.models.folder import model_folders
from glossator.readers.folder import is_hidden

_COARSEST_CLOCK = 2  # seconds, on FAT
_BATCH = 1000

_version = cache(version)


class Seen:
    """Facts about files, kept in the library for as long as size and times stay the same."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._new: list[tuple[bytes, str, str, bytes]] = []

    def recall(self, path: Path, fact: str, find: Callable[[], bytes]) -> bytes:
        try:
            now = path.stat()
        except OSError:
            return find()
        stamp = f"{now.st_size} {now.st_mtime_ns} {now.st_ctime_ns} {_version('glossator')}"
        key = (os.fsencode(path), fact, stamp)
        sql = "SELECT value FROM seen WHERE path = ? AND fact = ? AND stamp = ?"
        if known := self._db.execute(sql, key).fetchone():
            return bytes(known[0])
        # A file written just now could change again within one tick of the disk's clock.
        is_settled = abs(time.time() - now.st_mtime) > _COARSEST_CLOCK
        value = find()
        if is_settled:
            self._new.append((*key, value))
        if len(self._new) >= _BATCH:
            self.save()
        return value

    def digest(self, path: Path) -> bytes:
        return self.recall(path, "digest", lambda: file_digest(path))

    def save(self) -> None:
        if self._new:
            with transaction(self._db):
                self._db.executemany("INSERT OR REPLACE INTO seen VALUES (?, ?, ?, ?)", self._new)
            self._new = []


def file_digest(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def fingerprint(start: bytes, files: Iterable[tuple[str, bytes]]) -> bytes:
    """One digest for `start` and some files' names and digests."""
    named = (os.fsencode(name) + b"\0" + digest for name, digest in files)
    return hashlib.sha256(b"".join([start, *named])).digest()


def model_files(folder: Path) -> dict[str, Path]:
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    shown = sorted(name.as_posix() for name in names if not any(map(is_hidden, name.parts)))
    return {name: folder.resolve() / name for name in shown}


def reader_fingerprint(
    models: Sequence[Path], digest: Callable[[Path], bytes] = file_digest
) -> bytes:
    """Glossator's version and the content of every model in use, wherever they are kept."""
    folders = (model_files(folder).items() for folder in model_folders(models))
    each = (fingerprint(b"", ((name, digest(path)) for name, path in one)) for one in folders)
    return fingerprint(_version("glossator").encode(), (("", one) for one in each))
