"""A recipe's stages, run in order on one network."""

import hashlib
import random
from collections.abc import Sequence
from pathlib import Path

import msgspec

from glossator.errors import InputError
from glossator.records import Record
from glossator.training.fit import Fit
from glossator.training.network import Network
from glossator.training.recipe import Recipe
from glossator.training.sources import Data


def run_stages(
    network: Network,
    recipe: Recipe,
    data: Data,
    held_out: Sequence[Record],
    work: Path,
    saved: int | None = None,
) -> None:
    """A stage whose sources hold no definition is passed over.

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
        if any(label.definition for record in records for label in record.symbols):
            history = _digest(history, stage, [(one.text, one.symbols) for one in records])
            kept = saved is None or number <= saved
            fit = Fit(network, recipe, stage, work / f"{number}-{history}.pt" if kept else None)
            fit.run(records, validation, f"Stage {number} ({', '.join(stage.data)})")
            trained = True
    if not trained:
        raise InputError("there is nothing to train on: no labelled sentence and no nomenclature")


def _digest(*decisive: object) -> str:
    """A checkpoint is named by all that led to it, so that no other run's is resumed."""
    return hashlib.sha256(msgspec.json.encode(decisive)).hexdigest()[:12]


def split(records: Sequence[Record], share: float, seed: int) -> tuple[list[Record], list[Record]]:
    """The rest, and about `share` of the records: whole documents where any is small enough."""
    documents: dict[str | int, list[Record]] = {}
    for number, record in enumerate(records):
        documents.setdefault(record.doc or number, []).append(record)
    groups = list(documents.values())
    if all(len(group) / 2 > share * len(records) for group in groups):
        groups = [[record] for record in records]
    rest: list[Record] = []
    apart: list[Record] = []
    for group in random.Random(seed).sample(groups, len(groups)):
        nearer = len(apart) + len(group) / 2 <= share * len(records)
        (apart if nearer else rest).extend(group)
    return rest, apart
