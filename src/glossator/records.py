"""Sentences with their maths spans and labels, one JSON object a line."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from glossator.document import Language, Span, find_maths, language_of
from glossator.errors import InputError
from glossator.files import read_text


class Label(Struct, frozen=True):
    """What a sentence says about one maths span."""

    span: Span
    definition: tuple[Span, ...] = ()
    unit: Span | None = None


class Record(Struct, frozen=True):
    text: str
    symbols: tuple[Label, ...]
    id: str | int = ""
    doc: str = ""
    lang: Language | None = None

    @property
    def language(self) -> Language:
        return self.lang or language_of(self.text)

    @property
    def spans(self) -> tuple[Span, ...]:
        return tuple(label.span for label in self.symbols)


def read_records(path: Path, labelled: bool = True) -> list[Record]:
    return parse_records(read_text(path), str(path), labelled)


def parse_records(text: str, name: str, labelled: bool = True) -> list[Record]:
    return [to_record(fields, place, labelled) for place, fields in json_lines(text, name)]


def to_record(fields: dict[str, Any], place: str, labelled: bool) -> Record:
    try:
        return _record(fields, labelled)
    except (ValueError, msgspec.ValidationError) as error:
        raise InputError(f"{place}: {error}") from error


def json_lines(text: str, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each line's object, with its `file:line`."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield f"{name}:{number}", msgspec.json.decode(line, type=dict[str, Any])
            except (msgspec.DecodeError, RecursionError) as error:
                raise InputError(f"{name}:{number}: not a JSON object: {error}") from error


def format_records(records: Iterable[Any]) -> str:
    objects = map(msgspec.to_builtins, records)
    return "".join(json.dumps(fields, ensure_ascii=False) + "\n" for fields in objects)


def _record(fields: dict[str, Any], labelled: bool) -> Record:
    if "symbols" not in fields and not labelled and isinstance(fields.get("text"), str):
        fields = {**fields, "symbols": [{"span": span} for span in find_maths(fields["text"])]}
    record = msgspec.convert(fields, Record)
    if labelled and not all("definition" in symbol for symbol in fields["symbols"]):
        raise ValueError('a symbol has no "definition"; give [] where there is none')
    check_offsets(record)
    return record


def check_offsets(record: Record) -> None:
    reached = 0
    for label in record.symbols:
        for start, end in filter(None, (label.span, *label.definition, label.unit)):
            if not 0 <= start < end <= len(record.text):
                raise ValueError(f"[{start}, {end}] is no span of {len(record.text)} characters")
        if label.span[0] < reached:
            raise ValueError(f"the maths span {list(label.span)} overlaps or is out of order")
        reached = label.span[1]
