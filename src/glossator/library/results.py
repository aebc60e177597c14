"""What a library answers with."""

from typing import Literal

from msgspec import Struct

from glossator.analysis import Statement
from glossator.document import Language, Location

By = Literal["symbol", "unit", "meaning", "problem"]


class Finding(Struct, frozen=True):
    """A definition, an abbreviation or a problem, as it is quoted."""

    kind: Literal["symbol", "abbreviation", "problem"]
    symbol: str | None
    """Canonical LaTeX, or the abbreviation."""
    text: str
    """The meaning, or the problem's content."""
    unit: str | None
    value: str | None
    score: float
    sentence: str
    location: Location
    place: str
    """The location as a reader would look for it."""
    solution: Statement | None


class Hit(Finding, frozen=True):
    paper: str
    title: str | None
    path: str
    by: By
    """What the query was taken for."""
    complete: bool
    """False where nothing had all the query's words, and this has only some."""


class Paper(Struct, frozen=True):
    name: str
    """The path, without the folder that holds all the library's papers."""
    path: str
    title: str | None
    language: Language | None
    symbols: int | None
    """How many are defined. None for a paper that has never been read."""
    problems: int | None
    warnings: tuple[str, ...]
    failure: str | None
    """Why the last attempt failed. An earlier reading is kept."""


class Report(Struct):
    """What one run of the indexer did."""

    stored: int = 0
    skipped: int = 0
    failed: dict[str, str] = {}
    """The cause, by path."""
    notes: list[str] = []
    """What was passed over, or is no longer there."""

    def __str__(self) -> str:
        return f"{self.stored} stored, {self.skipped} skipped, {len(self.failed)} failed"
