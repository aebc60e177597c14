"""What the commands for a library share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from glossator.cli.streams import emit


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


Form = Annotated[Format, typer.Option("--format")]
LibraryFile = Annotated[
    Path, typer.Option("--library", metavar="FILE", help="The library's SQLite file.")
]


def emit_json(value: object) -> None:
    from msgspec import json

    from glossator.writers.safe import printable_json

    emit(printable_json(json.encode(value).decode()) + "\n")
