from glossator.cli.streams import Models, Records, emit_figures, text_of
from glossator.errors import InputError


def evaluate(records: Records, models: Models = None) -> None:
    """Measure the models against labelled symbol, cue or passage records."""
    from glossator.evaluation.metrics import score
    from glossator.evaluation.problem_metrics import score_problem_records
    from glossator.models import answer_records
    from glossator.passages import holds_problem_records, parse_problem_records
    from glossator.problems.records import answer_problem_records
    from glossator.records import parse_records

    text = text_of(records)
    if not text.strip():
        raise InputError(f"{records} holds no record")
    if holds_problem_records(text, records):
        passages = parse_problem_records(text, records)
        answers = answer_problem_records(passages, models or ())
        emit_figures(score_problem_records(passages, answers))
    else:
        sentences = parse_records(text, records)
        emit_figures(score(sentences, answer_records(sentences, models or ())))
