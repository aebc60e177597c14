"""Writing a model folder."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace
from tokenizers import Tokenizer

from glossator.document import Language
from glossator.errors import InputError
from glossator.models import folder as layout
from glossator.training.base import own_folder
from glossator.training.prune import prune_vocabulary
from glossator.training.recipe import Recipe


def check_output(output: Path) -> None:
    empty = not output.exists() or (output.is_dir() and not any(output.iterdir()))
    if not empty and not (output / layout.MANIFEST).exists():
        raise InputError(f"{output} exists and is no model folder: choose another")


def settled(recipe: Recipe, languages: Sequence[Language]) -> Recipe:
    """The recipe with its data's main language, and the folder that "bundled" means for it."""
    main: Language = max(sorted(set(languages)), key=languages.count, default="en")
    if recipe.base == "bundled":
        recipe = replace(recipe, base=str(layout.folders_by_language(recipe.task)[main]))
    return replace(recipe, languages=recipe.languages or (main,))


@contextmanager
def building(output: Path) -> Iterator[Path]:
    """A folder to fill, inside that of the checkpoints. Those stay unless all goes well."""
    built = Path(f"{output.resolve()}.checkpoints") / "model"
    built.mkdir(parents=True, exist_ok=True)
    yield built
    output.mkdir(parents=True, exist_ok=True)
    # The manifest goes last: until it is there, the folder is not taken for a new model.
    for path in sorted(built.iterdir(), key=lambda path: path.name == layout.MANIFEST):
        shutil.move(path, output / path.name)
    shutil.rmtree(built.parent)


def save_encoder(
    body: Any, tokenizer: Tokenizer, seen: Iterable[int], recipe: Recipe, built: Path
) -> Tokenizer:
    """Prunes the body where the recipe says so, and gives the tokenizer that then fits it."""
    if recipe.vocabulary:
        japanese = "ja" in recipe.languages
        tokenizer = prune_vocabulary(body, tokenizer, seen, recipe.vocabulary, japanese)
    tokenizer.save(str(built / layout.TOKENIZER), pretty=False)
    write_json(built / layout.ENCODER_CONFIG, body.config.to_dict() | {"_name_or_path": ""})
    return tokenizer


def base_name(recipe: Recipe) -> str:
    """With no path of the machine that trained."""
    base = Path(recipe.base)
    if own_folder(recipe):
        return f"{base.name}, from {layout.read_manifest(base, layout.Manifest).base}"
    return base.name if base.exists() else recipe.base


def write_json(path: Path, value: object) -> None:
    path.write_bytes(msgspec.json.format(msgspec.json.encode(value)) + b"\n")
