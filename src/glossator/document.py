"""A paper as every reader gives it: numbered sentences, grouped in blocks, with their places."""

import re
from typing import Literal

from msgspec import Struct

Span = tuple[int, int]
"""Character offsets into a sentence, end excluded."""

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in points from the page's top left corner."""

Language = Literal["en", "ja"]

BlockKind = Literal[
    "heading",
    "abstract",
    "paragraph",
    "item",  # one item of a list
    "caption",
    "footnote",
    "table",  # each sentence is a row
    "nomenclature",  # rows that the markup itself declares to be entries: symbol, text, unit
]

JAPANESE = "\u3040-\u30ff\u3400-\u9fff"
"""Kana and kanji, as the inside of a regular expression's character class."""

_JAPANESE_LETTER = re.compile(f"[{JAPANESE}]")
_ENGLISH_WORD = re.compile(r"(?<![\\\w])[A-Za-z]{2,}")
# In "$5 and $6" the dollars are prices.
_MATHS = re.compile(r"\$\$.+?\$\$|(?<!\\)\$(?!\d[^$\\]*[ –-]\$\d)(?:\\.|[^$\\])+\$", re.DOTALL)


class Location(Struct, frozen=True):
    """A place in the source. Lines and pages count from 1, sentences from 0."""

    file: str
    line: int | None = None
    page: int | None = None
    sentence: int | None = None
    box: Box | None = None

    def __str__(self) -> str:
        if self.page is not None:
            return f"{self.file} p. {self.page}"
        if self.line is not None:
            return f"{self.file}:{self.line}"
        return self.file if self.sentence is None else f"{self.file}, sentence {self.sentence}"


class Notice(Struct, frozen=True):
    """A warning: something in the paper was not read, or may be misread."""

    message: str
    location: Location | None = None

    def __str__(self) -> str:
        return f"{self.location}: {self.message}" if self.location else self.message


class Maths(Struct, frozen=True, omit_defaults=True):
    """LaTeX in a sentence. The span includes its `$` or `$$`."""

    span: Span
    location: Location
    display: bool = False
    number: str | None = None
    exact: bool = True
    """False when only the symbols and the left-hand side are known, not the layout."""


class Sentence(Struct, frozen=True, omit_defaults=True):
    text: str
    location: Location
    maths: tuple[Maths, ...] = ()
    cells: tuple[Span, ...] = ()
    """In a table's row, the span of each cell."""

    def latex(self, maths: Maths) -> str:
        return strip_dollars(self.text[slice(*maths.span)])


class Block(Struct, frozen=True, omit_defaults=True):
    """The sentences from `start` up to, but not including, `end`."""

    kind: BlockKind
    start: int
    end: int
    level: int = 0
    """Of a heading: 1 is the highest."""
    title: str = ""
    """A table's caption, or a nomenclature's group, such as "Subscripts"."""


class Document(Struct, frozen=True):
    source: str
    title: str | None
    language: Language
    sentences: tuple[Sentence, ...]
    blocks: tuple[Block, ...]
    warnings: tuple[Notice, ...] = ()


def strip_dollars(maths: str) -> str:
    marks = "$$" if maths.startswith("$$") else "$"
    return maths.removeprefix(marks).removesuffix(marks).strip()


def find_maths(text: str) -> list[Span]:
    """The `$...$` and `$$...$$` of a sentence that comes without its spans."""
    return [match.span() for match in _MATHS.finditer(text)]


def without_maths(text: str) -> str:
    return _MATHS.sub(" ", text)


def language_of(text: str) -> Language:
    """Japanese prose carries many English terms, so letters are weighed against words."""
    japanese = len(_JAPANESE_LETTER.findall(text))
    if not japanese:
        return "en"
    return "ja" if 2 * japanese >= len(_ENGLISH_WORD.findall(without_maths(text))) else "en"
