from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from glossator.cli.streams import Models, complain, emit, emit_figures

if TYPE_CHECKING:
    from glossator.check.findings import Report
    from glossator.document import Document, Location

FOUND = 3


class Format(StrEnum):
    text = "text"
    json = "json"


def check(
    paper: Annotated[
        str, typer.Argument(metavar="PAPER", help="A paper in any form that `read` takes.")
    ],
    form: Annotated[Format, typer.Option("--format")] = Format.text,
    ignore: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RULE",
            help="Silence SYMBOL, KIND or KIND:SYMBOL. The kinds are undefined, defined-late,"
            " two-meanings and unused. May be repeated.",
        ),
    ] = None,
    ignore_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Such rules, one a line.")
    ] = None,
    corrections: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Apply these corrections first.")
    ] = None,
    models: Models = None,
) -> None:
    """Find symbols that are undefined, defined late, given two meanings, or listed and unused."""
    from glossator import pipeline
    from glossator.check import report_on
    from glossator.check.silence import parse_rules, rules_in_file

    rules = [rule for text in ignore or () for rule in parse_rules(text)]
    rules += rules_in_file(ignore_file) if ignore_file else []
    analysis = pipeline.read(paper, models or (), "symbols", corrections)
    report = report_on(analysis, Path(paper), rules)
    for warning in report.warnings:
        complain(f"warning: {warning}")
    if form is Format.json:
        emit_figures(report)
    else:
        emit(_lines(report, analysis.document))
        count = len(report.findings)
        silenced = f", {report.silenced} silenced" if report.silenced else ""
        complain(f"{count or 'no'} finding{'s' * (count != 1)}{silenced}")
    raise typer.Exit(FOUND if report.findings else 0)


def _lines(report: "Report", document: "Document") -> str:
    from glossator.notation import text_to_unicode
    from glossator.writers.places import Places
    from glossator.writers.safe import printable

    places = Places(document)

    def name(location: "Location") -> str:
        place = places.name(location)
        return place if place.startswith(location.file) else f"{location.file} {place}"

    lines = (
        f"{name(one.location)}: {one.kind}: ${one.symbol}$ {text_to_unicode(one.message)}"
        + (f" ({name(one.related)})" if one.related else "")
        for one in report.findings
    )
    return "".join(f"{printable(line)}\n" for line in lines)
