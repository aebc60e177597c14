from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from glossator.cli.streams import Models, Output, complain, emit, refuse_to_overwrite


class Format(StrEnum):
    table = "table"
    json = "json"


_SUFFIXES = {".txt": Format.table, ".json": Format.json}


def read(
    paper: Annotated[
        str,
        typer.Argument(
            metavar="PAPER",
            help="A file, a project's folder or archive, arxiv:ID, or - for standard input.",
        ),
    ],
    output: Output = None,
    form: Annotated[
        Format | None,
        typer.Option("--format", help="By default a table, or what the suffix of -o says."),
    ] = None,
    models: Models = None,
) -> None:
    """Say what each symbol of a paper means, and where the paper says so."""
    from glossator import pipeline

    form = form or _format_of(output)
    refuse_to_overwrite(output, [paper])
    analysis = pipeline.read(paper, models or ())
    for warning in analysis.warnings:
        complain(f"warning: {warning}")
    folder = Path(paper) if Path(paper).is_dir() else Path(paper).parent
    files = {sentence.location.file for sentence in analysis.document.sentences}
    refuse_to_overwrite(output, (folder / name for name in files))
    if form is Format.json:
        emit(analysis.to_json() + "\n", output)
    else:
        from glossator.writers.terminal import render

        emit(render(analysis, to_screen=output is None), output)


def _format_of(output: Path | None) -> Format:
    if output and output.suffix.lower() not in _SUFFIXES:
        known = ", ".join(_SUFFIXES)
        raise typer.BadParameter(
            f"end the name in one of {known}, or give --format", param_hint="-o"
        )
    return _SUFFIXES[output.suffix.lower()] if output else Format.table
