import sys
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from glossator.cli.streams import Models, Output, complain, emit, format_of, refuse_to_overwrite
from glossator.writers.formats import SUFFIXES, Format, render

if TYPE_CHECKING:
    from glossator.analysis import Analysis


class Only(StrEnum):
    symbols = "symbols"
    problems = "problems"


def read(
    paper: Annotated[
        str,
        typer.Argument(
            metavar="PAPER",
            help="A file, a project's folder or archive, arxiv:ID, an analysis saved as JSON,"
            " or - for standard input.",
        ),
    ],
    output: Output = None,
    form: Annotated[
        Format | None,
        typer.Option("--format", help="By default a table, or what the suffix of -o says."),
    ] = None,
    only: Annotated[Only | None, typer.Option(help="Leave the other part out.")] = None,
    models: Models = None,
    corrections: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your fixes, as the reading view saves them."),
    ] = None,
) -> None:
    """Say what each symbol of a paper means and which problems it raises, with their places."""
    from glossator import pipeline

    form = form or format_of(output, SUFFIXES, Format.table)
    if form is Format.xlsx and not output and sys.stdout.isatty():
        raise typer.BadParameter("xlsx is not for a terminal; give -o FILE", param_hint="--format")
    if form is Format.nomencl and only is Only.problems:
        raise typer.BadParameter("nomencl lists symbols, not problems", param_hint="--only")
    weights = [file for folder in models or () for file in folder.glob("*")]
    refuse_to_overwrite(output, [paper, *weights, *([corrections] if corrections else [])])
    analysis = pipeline.read(paper, models or (), only.value if only else None, corrections)
    for warning in analysis.warnings:
        complain(f"warning: {warning}")
    refuse_to_overwrite(output, files_of(paper, analysis))
    emit(render(analysis, form, to_screen=output is None), output)
    if form is Format.csv and analysis.problems and not analysis.only:
        complain("note: this CSV holds the symbols; --only problems gives the problems")


def files_of(paper: str, analysis: "Analysis") -> Iterator[Path]:
    """The paper's files, with those that give only macros. They may lie beside a saved analysis."""
    from glossator.readers.folder import Folder
    from glossator.readers.latex.includes import Survey

    folder = Path(paper) if Path(paper).is_dir() else Path(paper).parent
    files = Folder(folder)
    names = {sentence.location.file for sentence in analysis.document.sentences}
    if analysis.source in files:
        names.update(Survey(files).reach(analysis.source))
    yield from (folder / name for name in names)
