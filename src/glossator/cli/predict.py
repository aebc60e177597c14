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
    """Print sentence records with their definitions and units filled in."""
    from msgspec.structs import asdict

    from glossator.models import answer_records
    from glossator.records import format_records, json_lines, to_record

    lines = list(json_lines(text_of(records), records))
    parsed = [to_record(fields, place, labelled=False) for place, fields in lines]
    for (_, fields), answers in zip(lines, answer_records(parsed, models or ()), strict=True):
        given = fields.get("symbols") or [{}] * len(answers)
        fields["symbols"] = [
            symbol | asdict(answer.label(assume_defined)) | {"score": round(answer.score, 3)}
            for symbol, answer in zip(given, answers, strict=True)
        ]
    emit(format_records(fields for _, fields in lines))
