"""The Symlink data set (Lai et al., SemEval-2022 Task 12) as symbol records."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

import msgspec
from msgspec import Struct

from glossator.document import Span, find_maths, strip_dollars
from glossator.errors import InputError
from glossator.files import read_text
from glossator.notation import read_formula
from glossator.records import Label, Record

# The prose is tokenised: these spaces are not the authors'.
_EXTRA_SPACE = re.compile(r" (?=[,.;:)\]?!]|'s\b)|(?<=[(\[]) |(?<=\w) (?=- \w)|(?<=\w -) (?=\w)")
_ARTICLE = re.compile(r"(?:the|an?|this|its|their) ", re.IGNORECASE)
# One file is barely linked, so its unlinked symbols are not known to be undefined.
_BARELY_LINKED = "physics.atom_ph-ann8"


class _Entity(Struct):
    start: int
    end: int
    text: str


class _Relation(Struct):
    label: str
    arg0: str
    arg1: str


class _Paragraph(Struct):
    document: str
    text: str
    entity: dict[str, _Entity]
    relation: dict[str, _Relation]


def read_symlink(paths: Iterable[Path]) -> list[Record]:
    """Files, or folders of them. A paragraph that stands in two files is read once."""
    paragraphs: dict[str, list[Record]] = {}
    for path in paths:
        for file in sorted(path.rglob("*.json")) if path.is_dir() else [path]:
            try:
                found = msgspec.json.decode(read_text(file), type=dict[str, _Paragraph])
            except msgspec.DecodeError as error:
                raise InputError(f"{file}: not a Symlink file: {error}") from error
            for name, paragraph in found.items():
                paragraphs[name] = list(_records(paragraph, _BARELY_LINKED not in file.name))
    return [record for records in paragraphs.values() for record in records]


def _records(paragraph: _Paragraph, negatives: bool) -> Iterator[Record]:
    links = [
        (paragraph.entity[relation.arg1], paragraph.entity[relation.arg0])
        for relation in paragraph.relation.values()
        if relation.label == "Direct" and {relation.arg0, relation.arg1} <= paragraph.entity.keys()
    ]
    # The same name as our own labelled sets give these papers, so that a split keeps them together.
    doc = "arxiv-" + re.split(r"v\d", paragraph.document)[0]
    for line in re.finditer(r"[^\n]+", paragraph.text):
        own = [link for link in links if line.start() <= link[0].start < line.end()]
        if any(paragraph.text[e.start : e.end] != e.text for link in own for e in link):
            continue
        labels = [_label(line, span, own) for span in find_maths(line[0])]
        if labels and (negatives or all(label.definition for label in labels)):
            yield _detokenised(line[0], labels, doc)


def _label(line: re.Match[str], span: Span, links: list[tuple[_Entity, _Entity]]) -> Label:
    """A link counts when its symbol opens the maths and its words are in the same sentence."""
    maths, offset = line[0][slice(*span)], line.start()
    for symbol, words in links:
        opens = not line[0][span[0] : symbol.start - offset].strip("$ {")
        inside = span[0] <= symbol.start - offset < span[1]
        if inside and opens and offset <= words.start < words.end <= line.end():
            article = _ARTICLE.match(words.text)
            start = words.start + (article.end() if article else 0)
            if start < words.end and read_formula(strip_dollars(maths)).kind != "number":
                return Label(span, ((start - offset, words.end - offset),))
    return Label(span)


def _detokenised(text: str, labels: list[Label], doc: str) -> Record:
    dropped = {match.start() for match in _EXTRA_SPACE.finditer(text)}
    new = [0, *accumulate(at not in dropped for at in range(len(text)))]

    def moved(span: Span) -> Span:
        return new[span[0]], new[span[1]]

    kept = "".join(character for at, character in enumerate(text) if at not in dropped)
    symbols = tuple(Label(moved(one.span), tuple(map(moved, one.definition))) for one in labels)
    return Record(kept, symbols, doc=doc, lang="en")
