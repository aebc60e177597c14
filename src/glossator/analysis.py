"""What was found in a paper. These classes are the JSON of `glossator read`."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Struct

from glossator.document import Document, Language, Location, Notice, Span
from glossator.errors import InputError
from glossator.spans import check_document, check_location, check_quote

FORMAT_VERSION = 1

Origin = Literal["prose", "nomenclature", "table", "composed", "correction"]
Part = Literal["symbols", "problems"]
Table = Literal["symbols", "equations", "problems", "abbreviations"]


class Definition(Struct, frozen=True):
    """One meaning, quoted: `text` is the `pieces` of `sentence`, unless composed or corrected."""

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


class Correction(Struct, frozen=True, omit_defaults=True):
    """One entry of a corrections file, with the file's keys."""

    symbol: str | None = None
    problem: str | None = None
    was: str | None = None
    text: str | None = None
    unit: str | None = None
    value: str | None = None
    reject: bool = False
    sentence: str | None = None


class Analysis(Struct, frozen=True, kw_only=True):
    """What was found in a paper, with the paper as it was read."""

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
    corrections: tuple[Correction, ...] = ()
    """The entries that it has been through, with those that no longer match."""
    document: Document

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def from_json(cls, text: str | bytes) -> "Analysis":
        """Raises `InputError` for a newer format, and for a file that is damaged."""
        try:
            version = msgspec.json.decode(text, type=_Versioned).format_version
            if version > FORMAT_VERSION:
                raise InputError(f"the analysis has format {version}: upgrade Glossator to open it")
            analysis = msgspec.json.decode(text, type=cls)
            _check_places(analysis)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise InputError(f"not a saved analysis, or a damaged one: {error}") from error
        return analysis

    def to_records(self, table: Table = "symbols") -> list[dict[str, Any]]:
        """One flat dictionary a row, as `pandas.DataFrame` takes them."""
        from glossator.writers.tables import sheet

        _, headers, rows = sheet(self, table)
        return [dict(zip(headers, row, strict=True)) for row in rows]

    def __repr__(self) -> str:
        """Short, since a notebook stores it beside the tables, and the whole paper is in here."""
        parts = {"symbols": self.symbols, "equations": self.equations, "problems": self.problems}
        counts = ", ".join(f"{len(found)} {name}" for name, found in parts.items())
        return f"<Analysis of {self.source!r}: {counts}>"

    def _repr_html_(self) -> str:
        from glossator.writers.notebook import render

        return render(self)


class _Versioned(Struct):
    format_version: Annotated[int, msgspec.Meta(ge=1)]


def _check_places(analysis: Analysis) -> None:
    document = analysis.document
    check_document(document)
    entries = analysis.abbreviations + analysis.subscripts + analysis.superscripts
    quotes: list[Definition | Problem] = [entry.definition for entry in entries]
    quotes += [definition for symbol in analysis.symbols for definition in symbol.definitions]
    quotes += analysis.problems
    for quote in quotes:
        check_quote(quote.sentence, quote.pieces, quote.location, document)
    placed: list[Symbol | Equation | Statement] = [*analysis.symbols, *analysis.equations]
    placed += [one for p in analysis.problems for one in (p.solution, *p.repeats) if one]
    for one in placed:
        check_location(one.location, document)
