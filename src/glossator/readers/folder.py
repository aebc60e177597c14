"""A folder as a set of named files, with no way out of it."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from glossator.errors import InputError
from glossator.files import read_bytes

MAX_FILES = 100_000
MAX_BYTES = 500_000_000
"""For one file, and for all that an archive unpacks to."""


def is_hidden(name: str) -> bool:
    """Version control's folders, and the `._name` and `__MACOSX` that macOS adds."""
    return name.startswith(".") or name == "__MACOSX"


def read_file(path: Path) -> bytes:
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES // 10**6} MB")
    return read_bytes(path)


class Folder(Mapping[str, bytes]):
    """Names are relative, with forward slashes. A file is read when it is asked for."""

    def __init__(self, root: Path) -> None:
        self._root = root.resolve()

    def __contains__(self, name: object) -> bool:
        # Unlike Path.is_file, this is false for a name that is too long or otherwise impossible.
        return isinstance(name, str) and os.path.isfile(self._root / name)  # noqa: PTH113

    def __getitem__(self, name: str) -> bytes:
        if name not in self:
            raise KeyError(name)
        if not (path := self.path_of(name)):
            raise InputError(f"{name} is a link to a file outside the project's folder")
        return read_file(path)

    def path_of(self, name: str) -> Path | None:
        """None for what is no file, or is a link to a file outside."""
        path = (self._root / name).resolve() if name in self else None
        return path if path and path.is_relative_to(self._root) else None

    def __iter__(self) -> Iterator[str]:
        count = 0
        for folder, folders, names in os.walk(self._root):
            folders[:] = [name for name in folders if not is_hidden(name)]
            count += len(names)
            if count > MAX_FILES:
                raise InputError(f"{self._root} holds over {MAX_FILES:,} files")
            paths = (Path(folder, name) for name in names if not is_hidden(name))
            yield from (p.relative_to(self._root).as_posix() for p in paths if p.is_file())

    def __len__(self) -> int:
        return sum(1 for _ in self)
