"""The whole job: a paper goes in, and its analysis comes out."""

import os
from collections.abc import Iterable
from pathlib import Path

from glossator.analysis import Analysis
from glossator.document import Document
from glossator.readers import read_document
from glossator.symbols import find_notation


def read(paper: str | os.PathLike[str], models: Iterable[str | os.PathLike[str]] = ()) -> Analysis:
    """Read a file, a project's folder or an archive.

    Each of `models` is a model folder, and replaces the bundled model for its languages.
    Raises `InputError` when the paper or a model cannot be read.
    """
    return analyse(read_document(os.fspath(paper)), models)


def analyse(document: Document, models: Iterable[str | os.PathLike[str]] = ()) -> Analysis:
    return Analysis(
        source=document.source,
        title=document.title,
        language=document.language,
        warnings=document.warnings,
        **find_notation(document, [Path(model) for model in models])._asdict(),
        document=document,
    )
