"""Runs of sentences with their problems: cue records and passage records."""

import csv
import io
from collections.abc import Iterator
from typing import Any, Literal, get_args

import msgspec
from msgspec import Struct

from glossator.document import Language, Span, language_of
from glossator.errors import InputError
from glossator.records import json_lines

Sense = Literal["problematic", "task", "other"]
Tag = Literal["direct", "paraphrase", "elaboration"]
SENSES: tuple[Sense, ...] = get_args(Sense)
TAGS: tuple[Tag, ...] = get_args(Tag)


class Sentences(Struct, frozen=True, kw_only=True):
    sentences: tuple[str, ...]
    id: str | int = ""
    doc: str = ""
    lang: Language | None = None

    @property
    def language(self) -> Language:
        return self.lang or language_of(" ".join(self.sentences))


class Content(Struct, frozen=True):
    sentence: int
    span: Span


class Cue(Sentences, frozen=True, kw_only=True):
    """`cue` is a 問題 or 課題 in sentence 1, and `tags` are for sentences 0 to 2."""

    cue: Span
    sense: Sense = "other"
    tags: tuple[Tag | None, Tag | None, Tag | None] = (None, None, None)
    content: Content | None = None
    solution: int | None = None


class Stated(Struct, frozen=True, omit_defaults=True):
    sentence: int
    content: Span | None
    solution: int | None
    central: bool | None = None
    """Whether the paper is about this problem; None where that was not judged."""


class Passage(Sentences, frozen=True, kw_only=True):
    problems: tuple[Stated, ...] = ()
    judged: tuple[int, ...] | None = None
    """Where given, the labels only say which of these sentences are problems."""


def is_problem_record(fields: dict[str, Any]) -> bool:
    return "sentences" in fields and "text" not in fields


def holds_problem_records(text: str, name: str) -> bool:
    return _is_csv(name) or is_problem_record(next(json_lines(text, name))[1])


def label_names(fields: dict[str, Any]) -> tuple[str, ...]:
    return ("sense", "tags", "content", "solution") if "cue" in fields else ("problems",)


def parse_problem_records(text: str, name: str) -> list[Cue | Passage]:
    """Labelled records, as JSON lines or in the CSV form of Lahav et al."""
    if _is_csv(name):
        return list(_lahav(text, name))
    return [to_problem_record(fields, place, True) for place, fields in json_lines(text, name)]


def to_problem_record(fields: dict[str, Any], place: str, labelled: bool) -> Cue | Passage:
    labels = label_names(fields)
    try:
        if not labelled:
            fields = {key: value for key, value in fields.items() if key not in labels}
        record = (
            msgspec.convert(fields, Cue) if "cue" in fields else msgspec.convert(fields, Passage)
        )
        if labelled and (missing := [key for key in labels[:2] if key not in fields]):
            raise ValueError(f'the record has no "{missing[0]}"')
        _check(record)
    except (ValueError, msgspec.ValidationError) as error:
        raise InputError(f"{place}: {error}") from error
    return record


def _check(record: Cue | Passage) -> None:
    places: list[tuple[int | None, Span | None]]
    if isinstance(record, Cue):
        places = [(1, record.cue), (record.solution, None)]
        places += [(at, None) for at, tag in enumerate(record.tags) if tag]
        places += [(record.content.sentence, record.content.span)] if record.content else []
    else:
        places = [(one.sentence, one.content) for one in record.problems]
        places += [(one.solution, None) for one in record.problems]
        places += [(at, None) for at in record.judged or ()]
    for at, span in places:
        if at is not None and not 0 <= at < len(record.sentences):
            raise ValueError(f"there is no sentence {at} among {len(record.sentences)}")
        if at is not None and span and not 0 <= span[0] < span[1] <= len(record.sentences[at]):
            raise ValueError(f"{list(span)} is no span of sentence {at}")


def _is_csv(name: str) -> bool:
    return name.lower().endswith(".csv")


def _lahav(text: str, name: str) -> Iterator[Passage]:
    rows = csv.DictReader(io.StringIO(text), restval="")
    try:
        for row in rows:
            before, after = (
                [row[key]] if row[key] not in ("|", "") else []
                for key in ("prev_sentence", "next_sentence")
            )
            stated = (Stated(len(before), None, None),) if float(row["problem"]) else ()
            yield Passage(
                sentences=(*before, row["text"], *after),
                doc=row.get("paper_id", ""),
                problems=stated,
                judged=(len(before),),
            )
    except KeyError as error:
        raise InputError(f"{name}:1: there is no column {error}") from error
    except (ValueError, csv.Error) as error:
        raise InputError(f"{name}:{rows.line_num}: {error}") from error
