"""Bytes to text, and files written whole or not at all."""

import os
from pathlib import Path

from glossator.errors import InputError

# What papers are saved in. Left to choose among all encodings, the detector takes a Latin-1
# file with one accent for a rarer code page.
_ENCODINGS = [
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932", "euc_jis_2004",
    "iso2022_jp_2",
]  # fmt: skip


def decode(data: bytes, name: str) -> str:
    """The text of a file, with `\\n` line ends and no byte-order mark."""
    from chardet import detect

    found = detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)
    if found["encoding"] is None:
        raise InputError(f"{name} is not text in UTF-8, UTF-16, Latin-1 or a Japanese encoding")
    text = data.decode(found["encoding"], "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def write_whole(path: Path, data: bytes) -> None:
    """Replace `path` in one step, so that a kill or a full disk leaves the old file."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    finally:
        if partial.exists():
            partial.unlink()
