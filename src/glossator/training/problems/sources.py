"""A recipe's sources as labelled cue and passage records."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from glossator.errors import InputError
from glossator.files import read_text
from glossator.passages import Cue, Passage, parse_problem_records, to_problem_record
from glossator.problems.prose import prose_of
from glossator.problems.records import answer_problem_records
from glossator.readers import read_document
from glossator.training.recipe import Recipe, Records, Unlabelled
from glossator.training.sources import digest, find_paths, read_labels, resolve, sample

Data = dict[str, list[Cue | Passage]]

_PASSAGE = 8


class _Move(Struct):
    """A sentence of an abstract in RAAMove (Lin et al., CCKS 2023)."""

    idx: int
    text: str


def read_sources(recipe: Recipe, root: Path) -> Data:
    data: Data = {}
    for name, source in recipe.data.items():
        assert isinstance(source, Records | Unlabelled)  # The recipe was checked.
        paths = find_paths(source.paths, root)
        if isinstance(source, Records):
            records = [
                r for path in paths for r in parse_problem_records(read_text(path), str(path))
            ]
        elif source.labels:
            records = list(_with_labels(read_texts(paths), resolve(source.labels, root)))
        else:
            passages = sample(_cut(read_texts(paths)), source, recipe.seed)
            teachers = [root / source.teacher] if source.teacher else []
            records = answer_problem_records(passages, teachers)
        data[name] = sample(records, source, recipe.seed)
    return data


def read_texts(paths: Iterable[Path]) -> Iterator[Passage]:
    """Each paper, or each abstract of a RAAMove file, as one passage without labels."""
    for path in paths:
        if path.suffix.lower() == ".json":
            yield from _abstracts(path)
        else:
            sentences = tuple(sentence.text for sentence in prose_of(read_document(path)))
            yield Passage(sentences=sentences, doc=path.name.removesuffix(".tex"))


def _abstracts(path: Path) -> Iterator[Passage]:
    try:
        moves = msgspec.json.decode(read_text(path), type=list[_Move])
    except msgspec.DecodeError as error:
        raise InputError(f"{path}: {error}") from error
    for number, own in groupby(moves, lambda move: move.idx):
        sentences = tuple(move.text.strip() for move in own)
        yield Passage(sentences=sentences, doc=f"{path.stem}-{number}")


def _cut(texts: Iterable[Passage]) -> Iterator[Passage]:
    for text in texts:
        for at in range(0, len(text.sentences), _PASSAGE):
            yield Passage(sentences=text.sentences[at : at + _PASSAGE], doc=text.doc)


def _with_labels(texts: Iterable[Passage], path: Path) -> Iterator[Cue | Passage]:
    """A label names its text by the digest of its `first` sentence, its `size`, and its `id`."""
    starts: dict[str, list[tuple[Passage, int]]] = {}
    for text in texts:
        for at, sentence in enumerate(text.sentences):
            starts.setdefault(digest(sentence), []).append((text, at))

    def find(label: dict[str, Any]) -> dict[str, Any] | None:
        for text, at in starts.get(str(label.get("first")), ()):
            size = label.get("size")
            sentences = text.sentences[at : at + size] if isinstance(size, int) else ()
            if digest(*sentences) == label.get("id"):
                return {"sentences": sentences, "doc": text.doc}
        return None

    for place, label, found in read_labels(path, find):
        yield to_problem_record(label | found, place, labelled=True)
