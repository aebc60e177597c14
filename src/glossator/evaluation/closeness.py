"""How near some papers are to a model's training data, and what accuracy to expect. No labels."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from glossator.document import Span, without_maths
from glossator.evaluation.metrics import mean
from glossator.models import answer_records
from glossator.models.folder import folders_by_language, read_field_words
from glossator.models.symbol_model import Answer
from glossator.readers import read_document
from glossator.records import Record
from glossator.symbols.prose import prose_records

# Japanese has no spaces: a katakana word, or each pair of kanji, stands for a word.
_WORD = re.compile(r"[a-z]{4,}|[\u30a1-\u30ff]{2,}|[\u4e00-\u9fff]{2}")


class Closeness(Struct):
    definitions: int
    familiar_words: float | None
    """The share of the words in the papers' definitions that training definitions use too."""
    expected_exact: float | None
    """The share of these definitions that should be exact: the mean of their scores."""


def field_words(records: Iterable[Record]) -> set[str]:
    return {
        word
        for record in records
        for label in record.symbols
        for word in _words(record.text, label.definition)
    }


def closeness_of_papers(papers: Iterable[str], models: Sequence[Path]) -> Closeness:
    records = [record for paper in papers for record in prose_records(read_document(paper))]
    folders = folders_by_language("symbols", models)
    used = {folders[record.language] for record in records}
    known = {word for folder in used for word in read_field_words(folder)}
    return closeness(records, answer_records(records, models), known)


def closeness(
    records: Sequence[Record], answers: Sequence[Sequence[Answer]], known: set[str]
) -> Closeness:
    given = [
        (record.text, answer)
        for record, own in zip(records, answers, strict=True)
        for answer in own
        if answer.defined
    ]
    words = (word for text, answer in given for word in _words(text, answer.pieces))
    scores = (answer.score for _, answer in given)
    return Closeness(len(given), mean(word in known for word in words), mean(scores))


def _words(text: str, pieces: Iterable[Span]) -> list[str]:
    words = " ".join(text[start:end] for start, end in pieces)
    return _WORD.findall(without_maths(words).lower())
