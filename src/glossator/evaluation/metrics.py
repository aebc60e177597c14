"""How well answers match the labels of symbol records."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from glossator.document import Span
from glossator.models.symbol_model import Answer
from glossator.records import Label, Record

_BANDS = (0.0, 0.5, 0.7, 0.85, 0.95, 1.01)


class Band(Struct):
    """The answers whose score lies in one range: their mean score, and the share that is exact."""

    answers: int
    score: float
    exact: float


class Scores(Struct):
    """Shares from 0 to 1; None where the records hold nothing to measure on."""

    sentences: int
    definitions: int
    exact: float | None
    """Of the defined spans, those whose best definition has the very same pieces."""
    overlap: float | None
    precision: float | None
    """Precision, recall and F1 of exact definitions, when "not defined" is an answer too."""
    recall: float | None
    f1: float | None
    two_piece_definitions: int
    two_piece_exact: float | None
    units: int
    unit_f1: float | None
    calibration: list[Band]


class Outcome(NamedTuple):
    text: str
    label: Label
    answer: Answer

    @property
    def exact(self) -> bool:
        return self.answer.pieces == tuple(sorted(self.label.definition))

    @property
    def overlaps(self) -> bool:
        return any(_overlap(a, b) for a in self.answer.pieces for b in self.label.definition)


def outcomes(records: Sequence[Record], answers: Sequence[Sequence[Answer]]) -> list[Outcome]:
    return [
        Outcome(record.text, label, answer)
        for record, own in zip(records, answers, strict=True)
        for label, answer in zip(record.symbols, own, strict=True)
    ]


def score(records: Sequence[Record], answers: Sequence[Sequence[Answer]]) -> Scores:
    results = outcomes(records, answers)
    gold = [result for result in results if result.label.definition]
    given = [result for result in results if result.answer.defined]
    right = sum(result.exact for result in given)
    two_piece = [result for result in gold if len(result.label.definition) == 2]
    units = sum(result.label.unit is not None for result in results)
    given_units = [result for result in given if result.answer.unit]
    right_units = sum(result.answer.unit == result.label.unit for result in given_units)
    return Scores(
        sentences=len(records),
        definitions=len(gold),
        exact=mean(result.exact for result in gold),
        overlap=mean(result.overlaps for result in gold),
        precision=share(right, len(given)),
        recall=share(right, len(gold)),
        f1=share(2 * right, len(given) + len(gold)),
        two_piece_definitions=len(two_piece),
        two_piece_exact=mean(result.exact for result in two_piece),
        units=units,
        unit_f1=share(2 * right_units, len(given_units) + units),
        calibration=_bands(given),
    )


def share(part: float, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None


def mean(values: Iterable[float]) -> float | None:
    values = list(values)
    return share(sum(values), len(values))


def _bands(given: list[Outcome]) -> list[Band]:
    bands = []
    for low, high in pairwise(_BANDS):
        if inside := [result for result in given if low <= result.answer.score < high]:
            scores = mean(result.answer.score for result in inside)
            bands.append(Band(len(inside), scores or 0, mean(r.exact for r in inside) or 0))
    return bands


def _overlap(a: Span, b: Span) -> bool:
    return a[0] < b[1] and b[0] < a[1]
