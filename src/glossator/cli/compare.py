import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from glossator.cli.streams import Output, complain, emit, format_of, refuse_to_overwrite

if TYPE_CHECKING:
    from glossator.comparison import Comparison


class Format(StrEnum):
    table = "table"
    csv = "csv"
    xlsx = "xlsx"
    html = "html"
    json = "json"


_SUFFIXES = {
    ".txt": Format.table,
    ".csv": Format.csv,
    ".xlsx": Format.xlsx,
    ".html": Format.html,
    ".htm": Format.html,
    ".json": Format.json,
}


def compare(
    path: Annotated[Path, typer.Option("--library", metavar="FILE", help="As made by index.")],
    papers: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PAPER]...", help="Papers or folders of the library; by default all."
        ),
    ] = None,
    output: Output = None,
    form: Annotated[
        Format | None,
        typer.Option("--format", help="By default a table, or what the suffix of -o says."),
    ] = None,
    find: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Only rows with this symbol or these words.")
    ] = None,
    min_papers: Annotated[
        int, typer.Option(min=1, metavar="N", help="Only rows that so many papers share.")
    ] = 1,
    quotes: Annotated[
        bool, typer.Option("--quotes", help="A line for each use, with its wording and place.")
    ] = False,
    whole: Annotated[bool, typer.Option("--all", help="Do not shorten a long table.")] = False,
) -> None:
    """Set out which symbol and unit each paper of a library uses for each quantity."""
    from glossator.library import Library
    from glossator.library.compare import select

    form = form or format_of(output, _SUFFIXES, Format.table)
    if form is Format.xlsx and not output and sys.stdout.isatty():
        raise typer.BadParameter("xlsx is not for a terminal; give -o FILE", param_hint="--format")
    library = Library(path)
    listed = library.papers()
    journals = (f"{path}-wal", f"{path}-shm")
    refuse_to_overwrite(output, [path, *journals, *(paper.path for paper in listed)])
    comparison = select(library.compare(papers or ()), find, min_papers)
    if not papers and (unread := len(listed) - len(comparison.papers)) > 0:
        complain(
            f"note: {unread} of {len(listed)} papers could not be read: see `glossator papers`"
        )
    if form is Format.table:
        from glossator.writers.comparison.terminal import render

        emit(render(comparison, not output, quotes, short=not (whole or output)), output)
    else:
        emit(_exported(comparison, form, quotes), output)


def _exported(comparison: "Comparison", form: Format, quotes: bool) -> str | bytes:
    from glossator.writers.comparison import cells, sheets
    from glossator.writers.sheets import to_csv, to_xlsx

    if form is Format.json:
        return comparison.to_json() + "\n"
    if not cells.has_grid(comparison) and not quotes:
        complain(f"note: past {cells.MOST_COLUMNS} papers, they are listed, not set out in columns")
        quotes = True
    if form is Format.csv:
        return to_csv(sheets.quotes(comparison) if quotes else sheets.grid(comparison))
    if form is Format.xlsx:
        return to_xlsx(sheets.workbook(comparison))
    from glossator.writers.comparison.page import render

    return render(comparison)
