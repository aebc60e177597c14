"""A recipe's sources as labelled records."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from glossator.models import answer_records
from glossator.readers import read_document
from glossator.records import Label, Record, read_records, to_record
from glossator.symbols.nomenclature import read_nomenclature
from glossator.symbols.prose import prose_records
from glossator.training import recipe as kinds
from glossator.training.recipe import AnySource, Recipe
from glossator.training.sources import digest, find_paths, read_labels, resolve, sample
from glossator.training.symbols.augment import augment, load_templates
from glossator.training.symbols.coordinated import coordinate
from glossator.training.symbols.pairs import Writer, pairs_by_language
from glossator.training.symbols.symlink import read_symlink

Data = dict[str, list[Record]]

# A teacher's sentence is kept only when it is this sure of every span, one way or the other.
_SURELY_DEFINED, _SURELY_NOT = 0.6, 0.2


def read_sources(recipe: Recipe, root: Path) -> Data:
    """Every source that is read from files. Any fault in them shows here, before training."""
    data: Data = {}
    for name, source in recipe.data.items():
        if isinstance(source, kinds.Templates):
            load_templates(_template_name(source, root), "en")
        elif not isinstance(source, kinds.Coordinated):
            paths = find_paths(source.paths, root)
            data[name] = sample(_read(source, paths, root), source, recipe.seed)
    return data


def with_generated(recipe: Recipe, data: Data, root: Path) -> Data:
    """The data and the sentences that are made from it. Hold documents out before this."""
    data = dict(data)
    for name, source in recipe.data.items():
        if isinstance(source, kinds.Templates | kinds.Coordinated):
            records = [record for origin in source.pairs for record in data[origin]]
            data[name] = sample(_generate(source, records, root, recipe.seed), source, recipe.seed)
    return data


def _template_name(source: kinds.Templates, root: Path) -> str:
    return source.templates if source.templates.isdigit() else str(root / source.templates)


def _read(source: AnySource, paths: list[Path], root: Path) -> Iterable[Record]:
    if isinstance(source, kinds.Symlink):
        linked = [replace(one, id=digest(one.text)) for one in read_symlink(paths)]
        return _with_labels(linked, resolve(source.labels, root)) if source.labels else linked
    if isinstance(source, kinds.Nomenclatures):
        return [record for path in paths for record in _entries(path)]
    if not isinstance(source, kinds.Unlabelled):
        return [record for path in paths for record in read_records(path)]
    sentences = [record for path in paths for record in _sentences(path)]
    if source.labels:
        return _with_labels(sentences, resolve(source.labels, root))
    teachers = [root / source.teacher] if source.teacher else []
    return _taught(sample(sentences, source, 0), teachers)


def _generate(
    source: kinds.Templates | kinds.Coordinated, records: list[Record], root: Path, seed: int
) -> Iterator[Record]:
    for language, pairs in pairs_by_language(records).items():
        if isinstance(source, kinds.Coordinated):
            for turn in range(source.rounds):
                yield from coordinate(pairs, seed + turn)
            continue
        templates = load_templates(_template_name(source, root), language)
        for turn in range(source.rounds):
            # Later rounds go on where few pairs would reach only the first templates.
            first = turn * len(pairs) // 3 % len(templates)
            filled = augment(pairs, templates[first:] + templates[:first], seed + turn)
            yield from (sentence.record for sentence in filled)


def _sentences(path: Path) -> list[Record]:
    if path.suffix.lower() == ".jsonl":
        return read_records(path, labelled=False)
    records = prose_records(read_document(path))
    return [
        replace(one, id=digest(one.text), doc=path.name.removesuffix(".tex")) for one in records
    ]


def _entries(paper: Path) -> Iterator[Record]:
    for symbol, definition, group in read_nomenclature(read_document(paper)):
        if group == "symbols" and "$" not in definition.text:
            writer = Writer()
            span = writer.add(f"${symbol}$")
            writer.add(": ")
            # A list capitalises its entries, and prose does not.
            plain = definition.text[1:] == definition.text[1:].lower()
            words = writer.add(definition.text.lower() if plain else definition.text)
            writer.labels.append(Label(span, (words,)))
            yield writer.record(None, str(paper))


def _with_labels(sentences: Sequence[Record], path: Path) -> Iterator[Record]:
    by_id = {record.id: record for record in sentences}
    for place, fields, record in read_labels(path, lambda fields: by_id.get(fields.get("id", ""))):
        yield to_record(msgspec.to_builtins(record) | fields, place, labelled=True)


def _taught(sentences: list[Record], teachers: list[Path]) -> Iterator[Record]:
    for record, answers in zip(sentences, answer_records(sentences, teachers), strict=True):
        if not any(_SURELY_NOT < answer.score < _SURELY_DEFINED for answer in answers):
            yield replace(record, symbols=tuple(answer.label() for answer in answers))
