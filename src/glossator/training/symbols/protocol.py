"""The published protocol: splits by paper, with and without templates, in and out of a field."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from glossator.errors import InputError
from glossator.evaluation.closeness import Closeness, closeness, field_words
from glossator.evaluation.metrics import Scores, outcomes, score
from glossator.files import read_text, write_whole
from glossator.models.symbol_model import Calibration, SymbolModel
from glossator.progress import say
from glossator.records import Record, format_records, json_lines
from glossator.training.recipe import Recipe, Templates
from glossator.training.stages import run_stages
from glossator.training.symbols.calibrate import calibrate
from glossator.training.symbols.network import open_network
from glossator.training.symbols.sources import Data, read_sources, with_generated

TEMPLATE_SETS = (None, "20", "100", "600")

_TEST_PAPERS = 3
_FEWEST_PAPERS = 4


class Setting(Struct, frozen=True):
    split: int
    templates: str | None
    few: bool = False
    """Train on one paper of each field."""
    without: str | None = None
    """A field that is left out of training and validation."""


class Run(Struct):
    setting: Setting
    overall: Scores
    by_field: dict[str, Scores]
    closeness: dict[str, Closeness]


class Papers(NamedTuple):
    """One field's share of a split."""

    test: list[str]
    validation: list[str]
    train: list[str]


class Protocol:
    """The recipe's source `field` is what gets split; stages before it are trained only once."""

    def __init__(self, recipe: Recipe, root: Path, fields: Path, sentences: int | None) -> None:
        self.recipe, self.root, self.sentences = recipe, root, sentences
        self.data = read_sources(recipe, root)
        self.papers: dict[str, list[Record]] = {}
        for record in self.data["field"]:
            # The published task has only symbols that are defined.
            if any(label.definition for label in record.symbols):
                self.papers.setdefault(record.doc, []).append(record)
        self.fields = self._read_fields(fields)

    def run(self, splits: int, unseen_splits: int, results: Path) -> list[Run]:
        """Every setting that `results` does not hold yet."""
        lines = json_lines(read_text(results), str(results)) if results.exists() else ()
        try:
            runs = [msgspec.convert(fields, Run) for _, fields in lines]
        except msgspec.ValidationError as error:
            raise InputError(f"{results} holds no protocol results: {error}") from error
        settings = list(self._settings(splits, unseen_splits))
        for number, setting in enumerate(settings, 1):
            if all(run.setting != setting for run in runs):
                say(f"Run {number} of {len(settings)}: {setting}")
                runs.append(self._run(setting, Path(f"{results}.checkpoints")))
                write_whole(results, format_records(runs).encode())
        return [run for run in runs if run.setting in settings]

    def split(self, number: int) -> dict[str, Papers]:
        """Three papers of each field to test on (two of a small one), and one to validate on."""
        rng = random.Random(number)
        split = {}
        for field, papers in self.fields.items():
            papers = rng.sample(papers, len(papers))
            cut = _TEST_PAPERS if len(papers) > 7 else _TEST_PAPERS - 1
            split[field] = Papers(papers[:cut], papers[cut : cut + 1], papers[cut + 1 :])
        return split

    def _read_fields(self, path: Path) -> dict[str, list[str]]:
        try:
            fields = msgspec.json.decode(read_text(path), type=dict[str, list[str]])
        except msgspec.DecodeError as error:
            raise InputError(f"{path}: {error}") from error
        fields = {
            field: [doc for doc in docs if doc in self.papers] for field, docs in fields.items()
        }
        if len(fields) < 2 or min(map(len, fields.values())) < _FEWEST_PAPERS:
            raise InputError(f"{path} needs two fields or more, each with four labelled papers")
        return fields

    def _settings(self, splits: int, unseen_splits: int) -> Iterator[Setting]:
        for split in range(splits):
            for few in (True, False):
                yield from (Setting(split, templates, few) for templates in TEMPLATE_SETS)
            for field in self.fields if split < unseen_splits else ():
                yield from (Setting(split, templates, False, field) for templates in (None, "600"))

    def _run(self, setting: Setting, work: Path) -> Run:
        split = self.split(setting.split)
        used = [papers for field, papers in split.items() if field != setting.without]
        train = self._records(
            [doc for one in used for doc in one.train[: 1 if setting.few else None]]
        )
        validation = self._records([doc for one in used for doc in one.validation])
        recipe, data = self._prepared(setting, train)
        network = open_network(recipe)
        run_stages(network, recipe, data, validation, work, saved=self._shared_stages())
        model = SymbolModel(network.encoder, network.run)
        raw = outcomes(validation, model.answer(validation))
        model = model._replace(calibration=calibrate(raw, Calibration()))
        tested = [setting.without] if setting.without else list(split)
        tests = {field: self._records(split[field].test) for field in tested}
        answers = {field: model.answer(records) for field, records in tests.items()}
        return Run(
            setting,
            score([r for f in tested for r in tests[f]], [a for f in tested for a in answers[f]]),
            {field: score(tests[field], answers[field]) for field in tested},
            {
                field: closeness(tests[field], answers[field], field_words(train))
                for field in tested
            },
        )

    def _records(self, docs: list[str]) -> list[Record]:
        papers = [self.papers[doc] for doc in docs]
        sizes = [min(len(paper), self.sentences or len(paper)) for paper in papers]
        return [
            r
            for paper, size in zip(papers, sizes, strict=True)
            for r in random.Random(0).sample(paper, size)
        ]

    def _prepared(self, setting: Setting, train: list[Record]) -> tuple[Recipe, Data]:
        names = [name for name, one in self.recipe.data.items() if isinstance(one, Templates)]
        chosen = {
            n: replace(self.recipe.data[n], templates=setting.templates or "600") for n in names
        }
        recipe = replace(self.recipe, data=self.recipe.data | chosen)
        data = with_generated(recipe, self.data | {"field": train}, self.root)
        return recipe, data if setting.templates else data | {name: [] for name in names}

    def _shared_stages(self) -> int:
        """How many stages come before the first that depends on the split."""
        fixed = self.data.keys() - {"field"}
        depends = [not fixed.issuperset(stage.data) for stage in self.recipe.stage]
        return [*depends, True].index(True)
