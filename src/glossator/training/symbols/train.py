"""From a recipe to a model folder."""

from pathlib import Path

from msgspec.structs import replace

from glossator.evaluation.closeness import field_words
from glossator.evaluation.metrics import Scores, outcomes, score
from glossator.models import folder as layout
from glossator.models.encoding import Encoder
from glossator.models.session import load_model
from glossator.models.symbol_model import Calibration
from glossator.progress import say
from glossator.records import Record
from glossator.training import recipe as kinds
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
from glossator.training.recipe import Recipe
from glossator.training.stages import run_stages, split, without
from glossator.training.symbols.calibrate import calibrate
from glossator.training.symbols.network import Network, open_network
from glossator.training.symbols.sources import Data, read_sources, with_generated
from glossator.training.tables import table

_HELD_OUT_SHARE = 0.1
_ABOUT = 'Gives each maths span of a sentence its definition and unit, or "not defined".'
_LIMITS = """\
- The model reads one sentence at a time. It cannot find a definition in another sentence.
- A definition has at most two pieces, quoted from the sentence.
- Scores are calibrated on the held-out documents. They are less sure in a distant field:
  `glossator closeness` says how far some papers are.
"""


def train_symbols(recipe: Recipe, root: Path, output: Path) -> Scores:
    """Train, export and measure. Run again after a kill, it goes on from its last checkpoint."""
    check_output(output)
    data, held_out = _hold_out(recipe, read_sources(recipe, root))
    data = with_generated(recipe, data, root)
    records = [record for records in data.values() for record in records]
    recipe = settled(recipe, [record.language for record in records])
    network = open_network(recipe)
    with building(output) as built:
        run_stages(network, recipe, data, held_out, built.parent)
        say("Exporting")
        manifest = _export(network, recipe, records, built)
        scores = _calibrate(built, manifest, held_out)
        write_card(built, recipe, data, held_out, _ABOUT, _figures(scores), _LIMITS)
    return scores


def _hold_out(recipe: Recipe, data: Data) -> tuple[Data, list[Record]]:
    labelled = [
        record
        for name, source in recipe.data.items()
        if isinstance(source, kinds.Records)
        for record in data[name]
    ]
    if recipe.held_out is None:
        held_out = split(labelled, _HELD_OUT_SHARE, recipe.seed)[1]
    else:
        # Two sources may draw on one file.
        held_out = list(dict.fromkeys(r for r in labelled if r.doc in recipe.held_out))
    return without(data, held_out, labelled), held_out


def _export(
    network: Network, recipe: Recipe, records: list[Record], built: Path
) -> layout.SymbolManifest:
    windows = (w for r in records for w in network.encoder.windows(r.text, r.spans))
    seen = (int(id_) for window in windows for id_ in window.ids)
    tokenizer = save_encoder(network.body, network.encoder.tokenizer, seen, recipe, built)
    network.encoder = Encoder(tokenizer, network.encoder.method)
    network.save(built, recipe.bits)
    base = own_folder(recipe)
    words = field_words(records) | (layout.read_field_words(base) if base else set())
    (built / layout.FIELD_WORDS).write_text("\n".join(sorted(words)) + "\n", "utf-8")
    earlier = layout.read_manifest(base, layout.SymbolManifest) if base else None
    return layout.SymbolManifest(
        languages=recipe.languages,
        method=network.encoder.method,
        base=base_name(recipe),
        calibration=earlier.calibration if earlier else Calibration(),
    )


def _calibrate(built: Path, manifest: layout.SymbolManifest, held_out: list[Record]) -> Scores:
    """On the int8 graph, since that is what users run."""
    write_json(built / layout.MANIFEST, manifest)
    raw = load_model(built)._replace(calibration=Calibration()).answer(held_out)
    # The published method has no "not defined": every span gets its best definition.
    calibration = Calibration(threshold=0)
    if manifest.method == "per-sentence":
        calibration = calibrate(outcomes(held_out, raw), manifest.calibration)
    write_json(built / layout.MANIFEST, replace(manifest, calibration=calibration))
    return score(held_out, [[calibration.apply(answer) for answer in own] for own in raw])


def _figures(scores: Scores) -> str | None:
    if not scores.definitions:
        return None
    heads = "Sentences", "Definitions", "Exact", "Overlap", 'F1 with "not defined"'
    counts = scores.two_piece_definitions, scores.units
    rare = f"Two-piece exact (of {counts[0]})", f"Unit F1 (of {counts[1]})"
    common = scores.sentences, scores.definitions, scores.exact, scores.overlap, scores.f1
    return table((*heads, *rare), [(*common, scores.two_piece_exact, scores.unit_f1)])
