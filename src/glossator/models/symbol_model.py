"""From sentences to definitions, whatever runs the network."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from glossator.document import Span
from glossator.models.encoding import Encoder, Window
from glossator.records import Label, Record

Output = tuple[list[list[list[int]]], list[list[float]]]
"""For each target of a window: the tokens of its pieces and unit, and their probabilities."""

_OPEN_BRACKET = re.compile(r"(?: \(|（)[^()（）$]*$")


class Answer(NamedTuple):
    """The best definition of a maths span, even where the sentence most likely gives none."""

    span: Span
    pieces: tuple[Span, ...]
    unit: Span | None
    score: float
    defined: bool = True

    def label(self, assume_defined: bool = False) -> Label:
        given = self.defined or assume_defined
        return Label(self.span, self.pieces, self.unit) if given else Label(self.span)


class Calibration(Struct, frozen=True, forbid_unknown_fields=True):
    """A logistic map from the network's probability to the chance that an answer is exact."""

    slope: float = 1.0
    shift: float = 0.0
    threshold: float = 0.4
    """Below this score the answer is "not defined"."""

    def apply(self, raw: Answer) -> Answer:
        score = 1 / (1 + math.exp(-self.slope * logit(raw.score) - self.shift))
        return raw._replace(score=score, defined=score >= self.threshold)


class SymbolModel(NamedTuple):
    encoder: Encoder
    run: Callable[[Sequence[Window]], Iterable[Output]]
    calibration: Calibration = Calibration()

    def answer(self, records: Sequence[Record]) -> list[list[Answer]]:
        windows = [
            (number, window)
            for number, record in enumerate(records)
            for window in self.encoder.windows(record.text, record.spans)
        ]
        answers: list[list[Answer]] = [[] for _ in records]
        outputs = self.run([window for _, window in windows])
        for (number, window), output in zip(windows, outputs, strict=True):
            for target, tokens, chances in zip(window.targets, *output, strict=True):
                answers[number].append(
                    self._decode(records[number], target, window, tokens, chances)
                )
        return answers

    def _decode(
        self,
        record: Record,
        target: int,
        window: Window,
        tokens: list[list[int]],
        chances: list[float],
    ) -> Answer:
        first, second, unit = (
            _closed(record.text, window.characters(*pair)) if pair[0] else None for pair in tokens
        )
        pieces = tuple(filter(None, (first, second)))
        raw = Answer(record.symbols[target].span, pieces, unit, chances[0] * chances[1])
        return self.calibration.apply(raw)


def _closed(text: str, span: Span) -> Span:
    """A piece that stops inside a bracket ends before it."""
    bracket = _OPEN_BRACKET.search(text, span[0] + 1, span[1])
    return (span[0], bracket.start()) if bracket else span


def logit(probability: float) -> float:
    probability = min(max(probability, 1e-6), 1 - 1e-6)
    return math.log(probability / (1 - probability))
