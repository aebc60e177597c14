from typing import Annotated

import typer

from glossator.cli.streams import Models, Records, emit, text_of


def predict(
    records: Records,
    assume_defined: Annotated[
        bool, typer.Option("--assume-defined", help="Give every maths span its best definition.")
    ] = False,
    models: Models = None,
) -> None:
    """Print symbol, cue and passage records with their labels filled in."""
    from glossator.evaluation.predictions import with_labels
    from glossator.records import format_records, json_lines

    lines = list(json_lines(text_of(records), records))
    emit(format_records(with_labels(lines, models or (), assume_defined)))
