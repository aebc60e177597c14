"""Bytes to text, and files written whole or not at all."""

import os
from pathlib import Path

from glossator.errors import InputError

# What papers are saved in. Left to choose among all encodings, the detector takes a Latin-1
# file with one accent for a rarer code page.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp932", "euc_jp", "iso2022_jp"]


def decode(data: bytes, name: str) -> str:
    """The text of a file, with `\\n` line ends and no byte-order mark."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{name} is not text in UTF-8, UTF-16, Latin-1 or a Japanese encoding")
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
