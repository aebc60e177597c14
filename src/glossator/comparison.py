"""Quantities against papers. These classes are the JSON of `glossator compare`."""

import msgspec
from msgspec import Struct

from glossator.analysis import Definition

FORMAT_VERSION = 1


class Use(Struct, frozen=True):
    """A paper's symbol for a quantity, and the words in which the paper says so."""

    paper: str
    latex: str
    definition: Definition


class Quantity(Struct, frozen=True):
    """One row of the table."""

    name: str
    """The commonest of its wordings."""
    dimension: str | None
    uses: tuple[Use, ...]

    @property
    def papers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(use.paper for use in self.uses))


class Meaning(Struct, frozen=True):
    name: str
    dimension: str | None
    papers: tuple[str, ...]


class Clash(Struct, frozen=True):
    """A symbol that means different things in different papers."""

    latex: str
    meanings: tuple[Meaning, ...]


class Comparison(Struct, frozen=True, kw_only=True):
    format_version: int = FORMAT_VERSION
    papers: tuple[str, ...]
    quantities: tuple[Quantity, ...]
    """Those that papers share come first."""
    clashes: tuple[Clash, ...]

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()
