"""The formats and their suffixes. Each format is read by the module of its name."""

from pathlib import PurePosixPath
from typing import Literal

Format = Literal["latex", "markdown", "xml", "html", "word", "pdf", "plain"]

LATEX: Format = "latex"

SUFFIXES: dict[Format, tuple[str, ...]] = {
    "latex": (".tex", ".ltx", ".latex"),
    "markdown": (".md", ".markdown", ".mmd", ".qmd", ".rmd"),
    "xml": (".xml", ".nxml"),
    "html": (".html", ".htm", ".xhtml"),
    "word": (".docx",),
    "pdf": (".pdf",),
    "plain": (".txt",),
}
"""In the order of preference, for a folder that holds a paper in several formats."""

IN_CHAPTERS: tuple[Format, ...] = ("latex", "markdown", "plain")
"""Formats in which several files of a folder are one paper."""


def format_by_suffix(name: str) -> Format | None:
    suffix = PurePosixPath(name).suffix.lower()
    return next((form for form, suffixes in SUFFIXES.items() if suffix in suffixes), None)
