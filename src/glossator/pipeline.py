"""The whole job: a paper goes in, and its analysis comes out."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from glossator.analysis import Analysis, Part
from glossator.document import Document
from glossator.errors import InputError
from glossator.files import decode
from glossator.readers import open_source, read_data, read_document

Models = Iterable[str | os.PathLike[str]]

# An object's brace and first key, after any byte-order mark. The zeros are UTF-16's.
_JSON_START = re.compile(rb'(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*\{[\s\0]*"')


def read(
    paper: str | os.PathLike[str],
    models: Models = (),
    only: Part | None = None,
    corrections: str | os.PathLike[str] | None = None,
) -> Analysis:
    """Read a file, a project's folder or an archive, or load an analysis that was saved as JSON.

    Each of `models` is a model folder, and replaces the bundled model for its task and languages.
    `only` is "symbols" or "problems", and `corrections` is a file of them.
    Raises `InputError` when the paper, a model or the corrections cannot be read.
    """
    _check_part(only)
    opened = _open(os.fspath(paper))
    if isinstance(opened, Document):
        analysis = analyse(opened, models, only)
    else:
        analysis = _from_saved(opened, list(models), only)
    if corrections is None:
        return analysis
    from glossator.corrections import apply_corrections

    return apply_corrections(analysis, corrections)


def analyse(document: Document, models: Models = (), only: Part | None = None) -> Analysis:
    # Imported here, since a saved analysis needs neither NumPy nor the models.
    from glossator.problems import find_problems
    from glossator.symbols import find_notation

    _check_part(only)
    folders = [Path(model) for model in models]
    return Analysis(
        source=document.source,
        title=document.title,
        language=document.language,
        warnings=document.warnings,
        only=only,
        **({} if only == "problems" else find_notation(document, folders)._asdict()),
        problems=() if only == "symbols" else find_problems(document, folders),
        document=document,
    )


def _check_part(only: Part | None) -> None:
    if only not in (None, "symbols", "problems"):
        raise ValueError(f'only is "symbols" or "problems", not {only!r}')


def _open(paper: str) -> Document | Analysis:
    """A pipe can be read only once, so its bytes are handed on."""
    source = open_source(paper)
    if source is None:
        return read_document(paper)
    if _JSON_START.match(source.data) or source.name.lower().endswith(".json"):
        return _load(source.data, source.name)
    return read_data(*source)


def _load(data: bytes, name: str) -> Analysis:
    text = decode(data, name)
    try:
        return Analysis.from_json(text)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def _from_saved(
    saved: Analysis, models: list[str | os.PathLike[str]], only: Part | None
) -> Analysis:
    """The paper in it is read again only for a model of the user's, or a part that it lacks."""
    only = only or saved.only
    if models or saved.only not in (None, only):
        return analyse(saved.document, models, only)
    if only == "problems":
        saved = replace(saved, symbols=(), equations=())
        saved = replace(saved, abbreviations=(), subscripts=(), superscripts=())
    return replace(saved, only=only, problems=() if only == "symbols" else saved.problems)
