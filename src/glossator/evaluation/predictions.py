"""Records of any kind with the models' labels put in, and their other fields kept."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from glossator.models import answer_records
from glossator.models.symbol_model import Answer
from glossator.passages import is_problem_record, label_names, to_problem_record
from glossator.problems.records import answer_problem_records
from glossator.records import to_record

Fields = dict[str, Any]


def with_labels(
    lines: Sequence[tuple[str, Fields]], models: Sequence[Path], assume_defined: bool
) -> list[Fields]:
    """`lines` holds each record with its place."""
    passages = [to_problem_record(f, place, False) for place, f in lines if is_problem_record(f)]
    sentences = [to_record(f, place, False) for place, f in lines if not is_problem_record(f)]
    problems = iter(answer_problem_records(passages, models))
    symbols = iter(answer_records(sentences, models))
    labelled = []
    for _, fields in lines:
        if is_problem_record(fields):
            answer = next(problems)
            labelled.append(fields | {name: getattr(answer, name) for name in label_names(fields)})
        else:
            labelled.append(fields | {"symbols": _symbols(fields, next(symbols), assume_defined)})
    return labelled


def _symbols(fields: Fields, answers: list[Answer], assume_defined: bool) -> list[Fields]:
    given = fields.get("symbols") or [{}] * len(answers)
    return [
        symbol | asdict(answer.label(assume_defined)) | {"score": round(answer.score, 3)}
        for symbol, answer in zip(given, answers, strict=True)
    ]
