"""The card that goes with a model: its base, data, figures and limits."""

from glossator.evaluation.metrics import Scores
from glossator.models.folder import Manifest
from glossator.training.recipe import Recipe
from glossator.training.sources import Data

_LIMITS = """\
- The model reads one sentence at a time. It cannot find a definition in another sentence.
- A definition has at most two pieces, quoted from the sentence.
- Scores are calibrated on the held-out documents. They are less sure in a distant field:
  `glossator closeness` says how far some papers are.
"""


def write_card(
    recipe: Recipe, manifest: Manifest, data: Data, held: set[str], scores: Scores
) -> str:
    used = dict.fromkeys(name for stage in recipe.stage for name in stage.data)
    sources = "".join(
        f"| {name} | {len(data[name]):,} | {recipe.data[name].credit or 'not stated'} |\n"
        for name in used
        if data[name]
    )
    stages = "".join(
        f"{number}. {', '.join(stage.data)}: epochs {stage.epochs}, batch {stage.batch}, "
        f"learning rate {stage.learning_rate:g}\n"
        for number, stage in enumerate(recipe.stage, 1)
    )
    return f"""\
# Glossator symbol model ({", ".join(manifest.languages)})

Gives each maths span of a sentence its definition and unit, or "not defined".
Made by `glossator train symbols`, and stored as int8 ONNX.

Base: {manifest.base}. Licence of the base: {recipe.base_licence or "not stated"}.

## Data

| Source | Sentences | Origin and licence |
|---|---|---|
{sources}
## Stages

{stages}
## Figures

{_figures(scores, held)}
## Limits

{_LIMITS}{recipe.notes}"""


def _figures(scores: Scores, held: set[str]) -> str:
    if not scores.definitions:
        return "No labelled sentence was held out, so this model has not been measured.\n"
    figures = scores.exact, scores.overlap, scores.f1, scores.two_piece_exact, scores.unit_f1
    cells = " | ".join("none" if one is None else f"{100 * one:.1f}" for one in figures)
    return f"""\
On {scores.sentences:,} held-out sentences with {scores.definitions:,} definitions, of which \
{scores.two_piece_definitions} have two pieces and {scores.units} a unit.
They served for validation and calibration, and gave no training sentence.

| Exact | Overlap | F1 with "not defined" | Two-piece exact | Unit F1 |
|---|---|---|---|---|
| {cells} |

Held-out documents: {", ".join(sorted(held)) or "none; sentences were drawn at random"}.
"""
