from glossator.cli.streams import Models, Records, emit_figures, text_of
from glossator.errors import InputError


def evaluate(records: Records, models: Models = None) -> None:
    """Measure the model against labelled records."""
    from glossator.evaluation.metrics import score
    from glossator.models import answer_records
    from glossator.records import parse_records

    parsed = parse_records(text_of(records), records)
    if not parsed:
        raise InputError(f"{records} holds no record")
    emit_figures(score(parsed, answer_records(parsed, models or ())))
