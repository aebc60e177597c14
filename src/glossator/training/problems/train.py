"""From a recipe to a model folder for problems."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import astuple, replace

from glossator.evaluation.problem_metrics import CueScores, PassageScores, score_problem_records
from glossator.models import folder as layout
from glossator.models.sentence_tokens import tokenise
from glossator.models.session import load_problem_model
from glossator.passages import Cue, Passage
from glossator.problems.finder import OPENING, find_in
from glossator.problems.records import answer_with
from glossator.progress import say
from glossator.training.base import own_folder
from glossator.training.card import write_card
from glossator.training.folder import (
    base_name,
    building,
    check_output,
    save_encoder,
    settled,
    write_json,
)
from glossator.training.problems.gate import RECALL, fit_gate, open_gate
from glossator.training.problems.network import ProblemNetwork, open_network
from glossator.training.problems.senses import fit_senses
from glossator.training.problems.sources import read_sources
from glossator.training.recipe import Recipe
from glossator.training.stages import run_stages, split, without
from glossator.training.tables import table

_HELD_OUT_SHARE = 0.07
_THRESHOLDS = 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6
_FEWEST_PROBLEMS = 100

_ABOUT = "Finds problem sentences with their content and solution, and reads 問題 and 課題."
_LIMITS = f"""\
- A sentence is judged with two on either side. Its solution may be 40 later, or 4 earlier.
- Past the first {OPENING} sentences of a text, a linear gate chooses which to read.
  It is set to pass {RECALL[0]:.0%} of the problems.
"""


def train_problems(
    recipe: Recipe, root: Path, output: Path
) -> dict[str, CueScores | PassageScores]:
    """Train, export and measure. Run again after a kill, it goes on from its last checkpoint."""
    check_output(output)
    data = read_sources(recipe, root)
    whole = [r for own in data.values() for r in own if isinstance(r, Cue) or r.judged is None]
    if recipe.held_out is None:
        held_out = split(whole, _HELD_OUT_SHARE, recipe.seed)[1]
    else:
        held_out = [record for record in whole if record.doc in recipe.held_out]
    data = without(data, held_out, whole)
    records = [record for own in data.values() for record in own]
    recipe = settled(recipe, [record.language for record in records])
    network = open_network(recipe)
    with building(output) as built:
        run_stages(network, recipe, data, held_out, built.parent)
        say("Exporting")
        _calibrate(built, _export(network, recipe, records, built), held_out)
        scores = score_problem_records(held_out, answer_with(load_problem_model(built), held_out))
        write_card(built, recipe, data, held_out, _ABOUT, _figures(scores), _LIMITS)
    return scores


def _export(
    network: ProblemNetwork, recipe: Recipe, records: list[Cue | Passage], built: Path
) -> layout.ProblemManifest:
    sentences = (t for one in records for t in tokenise(network.tokenizer, one.sentences))
    seen = (int(id_) for tokens in sentences for id_ in tokens.ids)
    network.tokenizer = save_encoder(network.body, network.tokenizer, seen, recipe, built)
    network.save(built, recipe.bits)
    base = own_folder(recipe)
    earlier = load_problem_model(base) if base else None
    gate = fit_gate([one for one in records if isinstance(one, Passage)], network.tokenizer)
    if gate is None:
        # A gate knows tokens by their numbers, which pruning changes.
        gate = earlier.gate if earlier and not recipe.vocabulary else open_gate()
    np.save(built / layout.GATE, gate.astype(np.float16))
    cues = [one for one in records if isinstance(one, Cue)]
    senses = fit_senses(cues, earlier.senses if earlier else None)
    np.save(built / layout.SENSE_WEIGHTS, senses.astype(np.float16))
    threshold = earlier.threshold if earlier else 0.5
    return layout.ProblemManifest(
        languages=recipe.languages, base=base_name(recipe), threshold=threshold
    )


def _calibrate(
    built: Path, manifest: layout.ProblemManifest, held_out: Sequence[Cue | Passage]
) -> None:
    """The threshold of best F1, on the int8 graph, since that is what users run."""
    write_json(built / layout.MANIFEST, manifest)
    passages = [one for one in held_out if isinstance(one, Passage)]
    true = {(n, problem.sentence) for n, one in enumerate(passages) for problem in one.problems}
    if len(true) < _FEWEST_PROBLEMS:
        return
    model = load_problem_model(built)._replace(threshold=min(_THRESHOLDS))
    found = find_in(model, [one.sentences for one in passages])

    def f1(threshold: float) -> float:
        given = {
            (n, x.sentence) for n, own in enumerate(found) for x in own if x.score >= threshold
        }
        return len(true & given) / (len(true) + len(given))

    write_json(built / layout.MANIFEST, replace(manifest, threshold=max(_THRESHOLDS, key=f1)))


def _figures(scores: dict[str, CueScores | PassageScores]) -> str:
    return "\n".join(
        table(("Records", *one.__struct_fields__), [(name, *astuple(one))])
        for name, one in scores.items()
    )
