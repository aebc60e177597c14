"""A recipe's stages, run in order on one network."""

import hashlib
import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from glossator.errors import InputError
from glossator.passages import Cue, Passage
from glossator.records import Record
from glossator.training.fit import Fit
from glossator.training.learner import Learner
from glossator.training.recipe import Recipe

R = TypeVar("R", bound=Record | Cue | Passage)


def run_stages(
    network: Learner,
    recipe: Recipe,
    data: Mapping[str, Sequence[R]],
    held_out: Sequence[R],
    work: Path,
    saved: int | None = None,
) -> None:
    """A stage whose sources hold nothing to learn is passed over.

    Checkpoints go to the folder `work`: those of every stage, or of the first `saved`.
    """
    work.mkdir(parents=True, exist_ok=True)
    trained = False
    history = _digest(recipe.base, recipe.method, recipe.layers, recipe.optimiser, recipe.seed)
    for number, stage in enumerate(recipe.stage, 1):
        records = [record for name in stage.data for record in data[name]]
        validation = held_out
        if stage.validation:
            records, validation = split(records, stage.validation, recipe.seed)
        if any(map(network.teaches, records)):
            history = _digest(history, stage, [replace(one, id="", doc="") for one in records])
            kept = saved is None or number <= saved
            fit = Fit(network, recipe, stage, work / f"{number}-{history}.pt" if kept else None)
            fit.run(records, validation, f"Stage {number} ({', '.join(stage.data)})")
            trained = True
    if not trained:
        raise InputError("there is nothing to train on: no source holds a labelled answer")


def _digest(*decisive: object) -> str:
    """A checkpoint is named by all that led to it, so that no other run's is resumed."""
    return hashlib.sha256(msgspec.json.encode(decisive)).hexdigest()[:12]


def split(records: Sequence[R], share: float, seed: int) -> tuple[list[R], list[R]]:
    """The rest, and about `share` of the records: whole documents where any is small enough."""
    documents: dict[str | int, list[R]] = {}
    for number, record in enumerate(records):
        documents.setdefault(record.doc or number, []).append(record)
    groups = list(documents.values())
    if all(len(group) / 2 > share * len(records) for group in groups):
        groups = [[record] for record in records]
    rest: list[R] = []
    apart: list[R] = []
    for group in random.Random(seed).sample(groups, len(groups)):
        nearer = len(apart) + len(group) / 2 <= share * len(records)
        (apart if nearer else rest).extend(group)
    return rest, apart


def without(
    data: Mapping[str, Sequence[R]], held_out: Sequence[R], labelled: Sequence[R]
) -> dict[str, list[R]]:
    """The data less the held-out records, and less the documents that were held out whole."""
    gone = set(held_out)
    docs = {record.doc for record in gone} - {r.doc for r in labelled if r not in gone} - {""}
    return {name: [r for r in data[name] if r not in gone and r.doc not in docs] for name in data}
