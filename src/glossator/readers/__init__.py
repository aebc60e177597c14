"""A paper in any form becomes a Document."""

import os
import re
import sys
from collections import ChainMap
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from glossator.document import Document
from glossator.errors import InputError
from glossator.readers import archive, latex, sniff
from glossator.readers.builder import Builder
from glossator.readers.folder import MAX_BYTES, Folder, read_file
from glossator.readers.formats import LATEX
from glossator.readers.project import Files, Paper, main_papers, other_papers

__all__ = ["open_source", "read_data", "read_document", "read_paper"]

_NAMED_AT_MOST = 8


class Source(NamedTuple):
    """One file's bytes, and the files that it may include."""

    data: bytes
    name: str
    beside: Files


def read_document(paper: str | Path) -> Document:
    """Read a file, a project's folder or archive, `arxiv:ID`, or `-` for standard input."""
    if source := open_source(paper):
        return read_data(*source)
    return _read_project(Folder(Path(paper)), Path(paper).resolve().name)


def open_source(paper: str | Path) -> Source | None:
    """None for a folder."""
    if isinstance(paper, str) and paper.lower().startswith("arxiv:"):
        from glossator.readers import arxiv

        name, data = arxiv.fetch(paper)
        return Source(data, name, {})
    if paper == "-":
        data = sys.stdin.buffer.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(f"standard input is larger than {MAX_BYTES // 10**6} MB")
        return Source(data, "stdin", {})
    path = Path(paper)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return None
    return Source(read_file(path), path.name, Folder(path.parent))


def read_paper(paper: Paper, files: Files, notes: Iterable[str] = ()) -> Document:
    """Read one paper of a project. `notes` become its first warnings."""
    builder = Builder(paper.name)
    for note in notes:
        builder.warn(note)
    if paper.reader == LATEX:
        latex.read_files(builder, files, paper.parts)
        return builder.finish()
    reader = import_module(f"{__name__}.{paper.reader}")
    for name in paper.parts:
        try:
            reader.read_into(builder, files[name], name)
        except InputError as error:
            if len(paper.parts) == 1:
                raise
            builder.warn(str(error))
    return builder.finish()


def read_data(data: bytes, name: str, beside: Files) -> Document:
    if archive.is_gzip(data):
        data = archive.gunzip(data, name)
        name = name if archive.is_archive(data) else re.sub(r"(?i)\.gz$", "", name)
    reader = sniff.format_of(data, name)
    if reader == "archive":
        return _read_project(archive.unpack(data, name), name)
    paper = Paper(name, reader, (name,), (name,))
    return read_paper(paper, ChainMap({name: data}, beside))  # type: ignore[arg-type]  # never written to


def _read_project(files: Files, name: str) -> Document:
    first, *others = main_papers(files) or other_papers(files, name)
    names = ", ".join(other.name for other in others[:_NAMED_AT_MOST])
    if len(others) > _NAMED_AT_MOST:
        names += f" and {len(others) - _NAMED_AT_MOST} more"
    note = f"read {first.name}, which reaches the most text; other main files: {names}"
    return read_paper(first, files, [note] if others else [])
