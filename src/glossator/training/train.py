"""From a recipe to a model folder."""

import shutil
from pathlib import Path

import msgspec
from msgspec.structs import replace

from glossator.errors import InputError
from glossator.evaluation.closeness import field_words
from glossator.evaluation.metrics import Scores, outcomes, score
from glossator.models import folder as layout
from glossator.models.session import load_model
from glossator.models.symbol_model import Calibration
from glossator.progress import say
from glossator.records import Record
from glossator.training import recipe as kinds
from glossator.training.base import open_base
from glossator.training.calibrate import calibrate
from glossator.training.card import write_card
from glossator.training.export import save_graph
from glossator.training.network import Network
from glossator.training.prune import prune_vocabulary
from glossator.training.recipe import Recipe
from glossator.training.sources import Data, read_sources, with_generated
from glossator.training.stages import run_stages, split

_HELD_OUT_SHARE = 0.1


def train_symbols(recipe: Recipe, root: Path, output: Path) -> Scores:
    """Train, export and measure. Run again after a kill, it goes on from its last checkpoint."""
    _check_output(output)
    data, held_out = _hold_out(recipe, read_sources(recipe, root))
    trained_on = {record.doc for name in data for record in data[name]}
    held = {record.doc for record in held_out} - trained_on
    data = with_generated(recipe, data, root)
    records = [record for records in data.values() for record in records]
    recipe = _settled(recipe, records)
    work = Path(f"{output.resolve()}.checkpoints")
    built = work / "model"
    built.mkdir(parents=True, exist_ok=True)
    network = open_base(recipe)
    run_stages(network, recipe, data, held_out, work)
    say("Exporting")
    manifest = _export(network, recipe, records, built)
    scores = _calibrate(built, manifest, held_out)
    (built / layout.CARD).write_text(write_card(recipe, manifest, data, held, scores), "utf-8")
    _publish(built, output)
    shutil.rmtree(work)
    return scores


def _check_output(output: Path) -> None:
    empty = not output.exists() or (output.is_dir() and not any(output.iterdir()))
    if not empty and not (output / layout.MANIFEST).exists():
        raise InputError(f"{output} exists and is no model folder: choose another")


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
    gone = set(held_out)
    docs = {record.doc for record in gone} - {r.doc for r in labelled if r not in gone} - {""}
    kept = {name: [r for r in data[name] if r not in gone and r.doc not in docs] for name in data}
    return kept, held_out


def _settled(recipe: Recipe, records: list[Record]) -> Recipe:
    """The recipe with its languages, and the folder that "bundled" means for them."""
    found = [record.language for record in records] or ["en"]
    main = max(sorted(set(found)), key=found.count)
    base = str(layout.folders_by_language()[main]) if recipe.base == "bundled" else recipe.base
    return replace(recipe, base=base, languages=recipe.languages or (main,))


def _export(
    network: Network, recipe: Recipe, records: list[Record], built: Path
) -> layout.Manifest:
    if recipe.vocabulary:
        windows = (w for r in records for w in network.encoder.windows(r.text, r.spans))
        seen = {int(id_) for window in windows for id_ in window.ids}
        prune_vocabulary(network, seen, recipe.vocabulary, "ja" in recipe.languages)
    save_graph(network, built / layout.GRAPH)
    network.encoder.tokenizer.save(str(built / layout.TOKENIZER), pretty=False)
    config = network.body.config.to_dict() | {"_name_or_path": ""}
    (built / layout.ENCODER_CONFIG).write_bytes(_json(config))
    base = Path(recipe.base)
    earlier = layout.read_manifest(base) if (base / layout.MANIFEST).exists() else None
    words = field_words(records) | (layout.read_field_words(base) if earlier else set())
    (built / layout.FIELD_WORDS).write_text("\n".join(sorted(words)) + "\n", "utf-8")
    name = base.name if base.exists() else recipe.base
    return layout.Manifest(
        task="symbols",
        languages=recipe.languages,
        method=network.encoder.method,
        base=f"{name}, from {earlier.base}" if earlier else name,
        calibration=earlier.calibration if earlier else Calibration(),
    )


def _calibrate(built: Path, manifest: layout.Manifest, held_out: list[Record]) -> Scores:
    """On the int8 graph, since that is what users run."""
    (built / layout.MANIFEST).write_bytes(_json(manifest))
    raw = load_model(built)._replace(calibration=Calibration()).answer(held_out)
    # The published method has no "not defined": every span gets its best definition.
    calibration = Calibration(threshold=0)
    if manifest.method == "per-sentence":
        calibration = calibrate(outcomes(held_out, raw), manifest.calibration)
    (built / layout.MANIFEST).write_bytes(_json(replace(manifest, calibration=calibration)))
    return score(held_out, [[calibration.apply(answer) for answer in own] for own in raw])


def _publish(built: Path, output: Path) -> None:
    """The manifest goes last: until it is there, the folder is not taken for a new model."""
    output.mkdir(parents=True, exist_ok=True)
    for path in sorted(built.iterdir(), key=lambda path: path.name == layout.MANIFEST):
        shutil.move(path, output / path.name)


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"
