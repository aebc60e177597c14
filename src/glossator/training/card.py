"""The card that goes with a model: its base, data, figures and limits."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from glossator.models.folder import CARD
from glossator.training.folder import base_name
from glossator.training.recipe import Recipe
from glossator.training.stages import R
from glossator.training.tables import table


def write_card(
    folder: Path,
    recipe: Recipe,
    data: Mapping[str, Sequence[R]],
    held_out: Sequence[R],
    about: str,
    figures: str | None,
    limits: str,
) -> None:
    used = dict.fromkeys(name for stage in recipe.stage for name in stage.data if data[name])
    sources = [(name, len(data[name]), recipe.data[name].credit or "not stated") for name in used]
    stages = "".join(
        f"{number}. {', '.join(stage.data)}: epochs {stage.epochs}, batch {stage.batch}, "
        f"learning rate {stage.learning_rate:g}\n"
        for number, stage in enumerate(recipe.stage, 1)
    )
    held = {one.doc for one in held_out} - {one.doc for name in data for one in data[name]}
    card = f"""\
# Glossator model for {recipe.task} ({", ".join(recipe.languages)})

{about}
Made by `glossator train {recipe.task}`, and stored as int8 ONNX with {recipe.bits} bits a weight.

Base: {base_name(recipe)}. Licence of the base: {recipe.base_licence or "not stated"}.

## Data

{table(("Source", "Records", "Origin and licence"), sources)}
## Stages

{stages}
## Figures

{_measured(figures, held)}
## Limits

{limits}{recipe.notes}"""
    (folder / CARD).write_text(card, "utf-8")


def _measured(figures: str | None, held: set[str]) -> str:
    if not figures:
        return "No labelled record was held out, so this model has not been measured.\n"
    return f"""\
In per cent, on held-out records. They served for validation and calibration, not for training.

{figures}
Held-out documents: {", ".join(sorted(held)) or "none; records were drawn at random"}.
"""
