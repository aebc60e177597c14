"""What was found in a paper. These classes are the JSON of `glossator read`."""

from typing import Literal

import msgspec
from msgspec import Struct

from glossator.document import Document, Language, Location, Notice, Span
from glossator.errors import InputError

FORMAT_VERSION = 1

Origin = Literal["prose", "nomenclature", "table", "composed", "correction"]
Part = Literal["symbols", "problems"]


class Definition(Struct, frozen=True):
    """One meaning, quoted: `text` is the `pieces` of `sentence`, joined."""

    text: str
    unit: str | None
    value: str | None
    origin: Origin
    score: float
    sentence: str
    pieces: tuple[Span, ...]
    location: Location
    normal_unit: str | None = None
    """The unit in one spelling, where it could be read."""
    dimension: str | None = None


class Symbol(Struct, frozen=True):
    latex: str
    mentions: int
    definitions: tuple[Definition, ...]
    """Best first; empty for a symbol that is used but never defined."""
    location: Location
    """The first mention."""


class Entry(Struct, frozen=True):
    """An abbreviation, subscript or superscript that the paper explains."""

    name: str
    definition: Definition


class Equation(Struct, frozen=True):
    number: str | None
    latex: str | None
    """None where the source does not give the layout, as in a PDF."""
    defines: str | None
    symbols: tuple[str, ...]
    location: Location


class Statement(Struct, frozen=True):
    sentence: str
    location: Location


class Problem(Struct, frozen=True):
    """A trouble that the paper states: `content` is the one piece of `sentence`."""

    content: str
    sentence: str
    pieces: tuple[Span, ...]
    cue: str | None
    """問題 or 課題, where that word points at the trouble."""
    score: float
    location: Location
    solution: Statement | None
    repeats: tuple[Statement, ...] = ()
    """The other sentences that state the same trouble."""


class Analysis(Struct, frozen=True, kw_only=True):
    format_version: int = FORMAT_VERSION
    source: str
    title: str | None
    language: Language
    warnings: tuple[Notice, ...]
    only: Part | None = None
    """Where one part alone was asked for, the other's lists are empty."""
    symbols: tuple[Symbol, ...] = ()
    abbreviations: tuple[Entry, ...] = ()
    subscripts: tuple[Entry, ...] = ()
    superscripts: tuple[Entry, ...] = ()
    equations: tuple[Equation, ...] = ()
    problems: tuple[Problem, ...] = ()
    """The one that the paper is about comes first."""
    document: Document

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def from_json(cls, text: str | bytes) -> "Analysis":
        try:
            version = msgspec.json.decode(text, type=_Versioned).format_version
            if version > FORMAT_VERSION:
                raise InputError(f"the analysis has format {version}: upgrade Glossator to open it")
            return msgspec.json.decode(text, type=cls)
        except msgspec.DecodeError as error:
            raise InputError(f"not a saved analysis: {error}") from error


class _Versioned(Struct):
    format_version: int
