"""Symbols with their definitions, taken out of their sentences to go into new ones."""

from collections.abc import Iterable
from typing import NamedTuple

from glossator.document import Language, Span, strip_dollars
from glossator.notation import read_formula
from glossator.records import Label, Record


class Pair(NamedTuple):
    symbol: str
    """With its dollar signs."""
    definition: Record
    """The words, and the labels of any maths among them, as in "flow of species $i$"."""
    unit: str | None = None


class Writer:
    """Puts a sentence together from parts, and keeps the offsets of what it is given."""

    def __init__(self) -> None:
        self.text = ""
        self.labels: list[Label] = []

    def add(self, text: str, labels: Iterable[Label] = ()) -> Span:
        start = len(self.text)
        self.text += text
        self.labels += [_shifted(label, start) for label in labels]
        return start, len(self.text)

    def record(self, language: Language | None, doc: str = "") -> Record:
        labels = tuple(sorted(self.labels, key=lambda label: label.span))
        return Record(self.text, labels, doc=doc, lang=language)


def pairs_by_language(records: Iterable[Record]) -> dict[Language, list[Pair]]:
    pairs: dict[Language, list[Pair]] = {}
    for record in records:
        for label in record.symbols:
            if label.definition:
                unit = record.text[slice(*label.unit)] if label.unit else None
                pair = Pair(_symbol(record.text[slice(*label.span)]), _words(record, label), unit)
                pairs.setdefault(record.language, []).append(pair)
    return pairs


def _symbol(maths: str) -> str:
    """Of an equation, the left-hand side."""
    formula = read_formula(strip_dollars(maths))
    return maths if formula.kind == "symbol" and maths[1:2] != "$" else f"${formula.left or 'x'}$"


def _words(record: Record, label: Label) -> Record:
    writer = Writer()
    for start, end in label.definition:
        writer.add(" " if writer.text and record.language == "en" else "")
        inside = [_within(other, start, end) for other in record.symbols]
        writer.add(record.text[start:end], [_shifted(one, -start) for one in inside if one])
    return writer.record(record.language)


def _within(label: Label, start: int, end: int) -> Label | None:
    def inside(span: Span) -> bool:
        return start <= span[0] and span[1] <= end

    if not inside(label.span):
        return None
    return Label(label.span, label.definition if all(map(inside, label.definition)) else ())


def _shifted(label: Label, by: int) -> Label:
    def shift(span: Span) -> Span:
        return span[0] + by, span[1] + by

    unit = shift(label.unit) if label.unit else None
    return Label(shift(label.span), tuple(map(shift, label.definition)), unit)
