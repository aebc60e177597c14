"""What `glossator check` reports. These classes are its JSON."""

from typing import Literal

from msgspec import Struct

from glossator.document import Location, Notice

Kind = Literal["undefined", "defined-late", "two-meanings", "unused"]


class Finding(Struct, frozen=True):
    kind: Kind
    symbol: str
    message: str
    location: Location
    related: Location | None = None
    """The late definition, or the other meaning."""


class Report(Struct, frozen=True, kw_only=True):
    format_version: int = 1
    findings: tuple[Finding, ...]
    silenced: int
    warnings: tuple[Notice, ...]
