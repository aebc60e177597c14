"""Every classifier's answers, kept under a digest of all that decided them.

So no classifier is trained twice, a run resumes, and changed data never meets a stale result.
"""

import hashlib
from pathlib import Path

import msgspec
from msgspec import Struct

from glossator.errors import InputError
from glossator.files import read_text, write_whole
from glossator.records import format_records, json_lines
from glossator.training.problems.setups.design import Answer, Job, Model

FORMAT_VERSION = 1

_KIND = "glossator train setups"
_SURE = 10.0


class _Line(Struct):
    key: str
    model: str
    epochs: int | None
    scores: list[float]


class Results:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines = {line.key: line for line in _read(path)}
        header = {"kind": _KIND, "format_version": FORMAT_VERSION}
        write_whole(path, format_records([header, *self._lines.values()]).encode())

    def answer(self, model: Model, job: Job) -> Answer:
        if (targets := {row.target for row in job.rows}) in ({0}, {1}):
            return Answer([_SURE if 1 in targets else -_SURE] * len(job.asked))
        key = hashlib.sha256(msgspec.json.encode((model.name, job))).hexdigest()[:20]
        if key not in self._lines:
            scores, epochs = model.answer(job)
            self._add(_Line(key, model.name, epochs, [round(score, 3) for score in scores]))
        return Answer(self._lines[key].scores, self._lines[key].epochs)

    def _add(self, line: _Line) -> None:
        self._lines[line.key] = line
        try:
            with self._path.open("ab") as file:
                file.write(format_records([line]).encode())
        except OSError as error:
            raise InputError(f"cannot write {self._path}: {error.strerror}") from error


def _read(path: Path) -> list[_Line]:
    text = read_text(path) if path.is_file() and path.stat().st_size else ""
    if not text:
        return []
    # A kill may have cut the last line short.
    lines = list(json_lines(text.rpartition("\n")[0], str(path)))
    header = lines[0][1] if lines else {}
    if header.get("kind") != _KIND:
        raise InputError(f"{path} holds no results of the set-ups: choose another file")
    if header.get("format_version") != FORMAT_VERSION:
        raise InputError(f"{path} was written by a newer Glossator: choose another file")
    try:
        return [msgspec.convert(fields, _Line) for _, fields in lines[1:]]
    except msgspec.ValidationError as error:
        raise InputError(f"{path} is damaged: {error}") from error
