from pathlib import Path
from typing import Annotated

import typer

from glossator.cli.read import files_of
from glossator.cli.streams import Models, Output, complain, emit, refuse_to_overwrite
from glossator.errors import InputError


def corrections(
    paper: Annotated[str, typer.Argument(metavar="PAPER", help="The paper that was corrected.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Its corrections file.")],
    output: Output = None,
    models: Models = None,
) -> None:
    """Turn a paper's corrections into records for `glossator train symbols`."""
    from glossator import pipeline
    from glossator.corrections import read_corrections
    from glossator.corrections.records import to_records
    from glossator.records import format_records

    refuse_to_overwrite(output, [paper, file])
    read_corrections(file)  # A fault shows before the paper is read.
    analysis = pipeline.read(paper, models or (), only="symbols")
    refuse_to_overwrite(output, files_of(paper, analysis))
    records, notices = to_records(analysis, file, models or ())
    for warning in (*analysis.warnings, *notices):
        complain(f"warning: {warning}")
    if not records:
        raise InputError(f"no entry of {file} gives a sentence to train on")
    emit(format_records(records), output)
