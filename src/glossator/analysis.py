"""What was found in a paper. These classes are the JSON of `glossator read`."""

from typing import Literal

import msgspec
from msgspec import Struct

from glossator.document import Document, Language, Location, Notice, Span
from glossator.errors import InputError

FORMAT_VERSION = 1

Origin = Literal["prose", "nomenclature", "table"]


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


class Analysis(Struct, frozen=True, kw_only=True):
    format_version: int = FORMAT_VERSION
    source: str
    title: str | None
    language: Language
    warnings: tuple[Notice, ...]
    symbols: tuple[Symbol, ...]
    abbreviations: tuple[Entry, ...]
    subscripts: tuple[Entry, ...]
    superscripts: tuple[Entry, ...]
    equations: tuple[Equation, ...]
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
