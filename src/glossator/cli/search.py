from enum import StrEnum
from typing import Annotated

import typer

from glossator.cli.libraries import Form, Format, LibraryFile, emit_json
from glossator.cli.streams import complain, emit


class Way(StrEnum):
    symbol = "symbol"
    unit = "unit"
    meaning = "meaning"
    problem = "problem"


def search(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="QUERY",
            help="Words, a symbol or a unit. If it starts with -, put -- before it.",
        ),
    ],
    library: LibraryFile,
    form: Form = Format.table,
    by: Annotated[Way | None, typer.Option(help="Take the query for this alone.")] = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most results.")] = 20,
) -> None:
    """Find definitions and problems in a library, best first, each with its paper and place."""
    from glossator.library import Library, listing
    from glossator.writers.sheets import to_csv

    hits = Library(library).search(" ".join(words), by=by.value if by else None, limit=limit)
    if not hits:
        complain("Nothing was found.")
    elif not hits[0].complete:
        complain("Nothing has all these words. These results have some.")
    if form is Format.json:
        emit_json(hits)
    elif form is Format.csv:
        emit(to_csv(listing.hits_sheet(hits)))
    else:
        emit(listing.hits_text(hits))
    if len(hits) == limit:
        complain(f"These are the best {limit}; --limit gives more.")
