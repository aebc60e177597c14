"""Which reader a file needs."""

import re
from pathlib import PurePosixPath

from glossator.errors import InputError
from glossator.files import decode

LATEX = "latex"

READERS = {
    ".tex": LATEX,
    ".ltx": LATEX,
    ".latex": LATEX,
    ".md": "markdown",
    ".markdown": "markdown",
    ".mmd": "markdown",
    ".txt": "plain",
}
"""Modules of this package by suffix. All but LaTeX have `read_into(builder, data, name)`."""

# The first that matches decides. Markdown may hold LaTeX's maths, but not its sections.
_SIGNS = [
    (r"^[^%\n`]{0,200}\\(?:document(?:class|style)\b|(?:chapter|(?:sub)*section)\*?\{)", LATEX),
    (r"^#{1,6} \S|^```|^\|.*\|$", "markdown"),
    (r"\\(?:begin|cite\w?|ref|emph|newcommand|input|SI)\{", LATEX),
    (r"\$|\\\(", "markdown"),
]


def reader_by_suffix(name: str) -> str | None:
    return READERS.get(PurePosixPath(name).suffix.lower())


def reader_by_content(data: bytes, name: str) -> str:
    if data.startswith(b"%PDF"):
        if ".pdf" not in READERS:
            raise InputError(f"{name} is a PDF, which cannot be read; give the paper's source")
        return READERS[".pdf"]
    text = decode(data, name)
    return next((reader for sign, reader in _SIGNS if re.search(sign, text, re.MULTILINE)), "plain")
