"""Trained models: their folders, and the answers that they give."""

from collections.abc import Sequence
from pathlib import Path

from glossator.document import Language
from glossator.models.folder import folders_by_language
from glossator.models.session import load_model
from glossator.models.symbol_model import Answer
from glossator.records import Record


def answer_records(records: Sequence[Record], models: Sequence[Path] = ()) -> list[list[Answer]]:
    """An answer for every maths span, each from the model for its sentence's language."""
    folders: dict[Language, Path] = folders_by_language("symbols", models)
    groups: dict[Path, list[int]] = {}
    for number, record in enumerate(records):
        if record.symbols:
            groups.setdefault(folders[record.language], []).append(number)
    answers: dict[int, list[Answer]] = {}
    for folder, numbers in groups.items():
        found = load_model(folder).answer([records[number] for number in numbers])
        answers.update(zip(numbers, found, strict=True))
    return [answers.get(number, []) for number in range(len(records))]
