"""A model folder: its manifest, and which folder answers for which language."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from glossator.document import Language
from glossator.errors import InputError
from glossator.files import read_text
from glossator.models.encoding import Method
from glossator.models.symbol_model import Calibration

FORMAT_VERSION = 1
BUNDLED = Path(__file__).parent / "bundled"

MANIFEST, GRAPH, TOKENIZER = "model.json", "model.onnx", "tokenizer.json"
ENCODER_CONFIG, CARD, FIELD_WORDS = "encoder.json", "CARD.md", "field.txt"


class Manifest(Struct, frozen=True, kw_only=True):
    format_version: int = FORMAT_VERSION
    task: Literal["symbols"]
    languages: tuple[Language, ...]
    method: Method
    base: str
    calibration: Calibration


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"{folder} is no model folder: it has no {MANIFEST}")
    try:
        manifest = msgspec.json.decode(read_text(path), type=Manifest)
    except msgspec.DecodeError as error:
        raise InputError(f"{path}: {error}") from error
    if manifest.format_version > FORMAT_VERSION:
        raise InputError(f"{folder} has format {manifest.format_version}: upgrade Glossator")
    return manifest


def folders_by_language(chosen: Sequence[Path] = ()) -> dict[Language, Path]:
    """Each chosen folder replaces the bundled one for the languages that it names."""
    folders = [path.parent for path in sorted(BUNDLED.glob(f"*/{MANIFEST}"))] + list(chosen)
    return {language: folder for folder in folders for language in read_manifest(folder).languages}


def read_field_words(folder: Path) -> set[str]:
    """The words of the definitions that the model was trained on."""
    return set(read_text(folder / FIELD_WORDS).split())
