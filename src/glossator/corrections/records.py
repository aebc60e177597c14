"""Corrections as labelled sentences, for adapting a symbol model."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from glossator.analysis import Analysis, Correction, Definition
from glossator.corrections import apply_entry
from glossator.corrections.file import read_corrections
from glossator.document import Notice, Sentence, Span, language_of
from glossator.models import answer_records
from glossator.notation import read_formula
from glossator.records import Label, Record

_Row = tuple[str, Definition]


def to_records(
    analysis: Analysis, path: Path, models: Sequence[Path] = ()
) -> tuple[list[Record], list[Notice]]:
    """A record for each corrected sentence, and a warning for each entry that gives none."""
    corrected, numbers, notices = _corrected(analysis, path)
    before, after = _rows(analysis), _rows(corrected)
    # A meaning in the user's own words has no span, and "not defined" would be as false.
    for _, row in after - before:
        if not row.pieces and row.location.sentence in numbers:
            numbers.remove(row.location.sentence)
            message = f'no record: the sentence does not hold "{row.text}"'
            notices.append(Notice(message, row.location))
    blanks = [_blank(analysis, number) for number in numbers]
    records = []
    # The rows keep one sentence for each meaning, so the model speaks for the other spans.
    for number, blank, answers in zip(numbers, blanks, answer_records(blanks, models), strict=True):
        labels = {answer.span: answer.label() for answer in answers}
        labels |= _labels(analysis.document.sentences[number], before - after, after)
        records.append(replace(blank, symbols=tuple(labels.values())))
    return records, notices


def _corrected(analysis: Analysis, path: Path) -> tuple[Analysis, list[int], list[Notice]]:
    """The corrected analysis, the sentences to train on, and the warnings."""
    chosen: set[int] = set()
    notices: list[Notice] = []
    for entry, place in read_corrections(path).items():
        before, analysis = analysis, apply_entry(analysis, entry, place)
        unmatched = analysis.warnings[len(before.warnings) :]
        numbers = _taught(entry, _rows(before), _rows(analysis))
        usable = {n for n in numbers if _can_label(entry, analysis.document.sentences[n])}
        if not usable:
            notices += unmatched or [Notice(f"no record: {_why_none(entry, numbers)}", place)]
        chosen |= usable
    return analysis, sorted(chosen), notices


def _rows(analysis: Analysis) -> set[_Row]:
    return {(symbol.latex, row) for symbol in analysis.symbols for row in symbol.definitions}


def _taught(entry: Correction, before: set[_Row], after: set[_Row]) -> set[int]:
    """The sentences of which an entry says how they should be read."""
    changed = before - after if entry.reject else after - before
    return {
        row.location.sentence
        for _, row in changed
        if row.pieces and row.origin != "composed" and row.location.sentence is not None
    }


def _can_label(entry: Correction, sentence: Sentence) -> bool:
    return not sentence.cells and bool(entry.symbol and _spans(entry.symbol, sentence))


def _why_none(entry: Correction, numbers: set[int]) -> str:
    if entry.problem:
        return "only symbols are converted"
    if numbers:
        return f"{entry.symbol} is quoted from a table, or stands only inside other maths"
    if entry.reject:
        return f"no sentence was read as defining {entry.symbol}"
    return f"give a `sentence` that holds both {entry.symbol} and its `text`"


def _blank(analysis: Analysis, number: int) -> Record:
    sentence, name = analysis.document.sentences[number], analysis.title or analysis.source
    labels = tuple(Label(maths.span) for maths in sentence.maths)
    return Record(sentence.text, labels, f"{name}:{number}", name, language_of(sentence.text))


def _labels(sentence: Sentence, dropped: set[_Row], kept: set[_Row]) -> dict[Span, Label]:
    """What the rows say of a sentence's maths. A correction has the last word."""
    labels: dict[Span, Label] = {}
    own = [(name, row) for name, row in kept if row.origin != "composed" and row.pieces]
    own.sort(key=lambda one: (one[1].origin == "correction", one[0], one[1].pieces))
    for name, row in [*dropped, *own]:
        if row.location.sentence == sentence.location.sentence and (
            spans := _spans(name, sentence)
        ):
            labels |= {span: Label(span) for span in spans}
            if (name, row) in kept:
                span = min(spans, key=lambda span: _gap(span, row.pieces[0]))
                labels[span] = Label(span, row.pieces, _unit_span(row, span))
    return labels


def _spans(name: str, sentence: Sentence) -> list[Span]:
    """The maths that is this symbol, or has it on the left."""
    formulas = ((maths.span, read_formula(sentence.latex(maths))) for maths in sentence.maths)
    return [span for span, formula in formulas if name in (formula.left, *formula.targets)]


def _gap(a: Span, b: Span) -> int:
    return max(a[0] - b[1], b[0] - a[1])


def _unit_span(row: Definition, maths: Span) -> Span | None:
    if not row.unit:
        return None
    found = re.finditer(rf"(?<![A-Za-z$\\]){re.escape(row.unit)}(?![A-Za-z])", row.sentence)
    after = min(maths[1], row.pieces[-1][1])
    spans = [match.span() for match in found if match.start() >= after]
    return min(spans, key=lambda span: _gap(span, row.pieces[-1]), default=None)
