"""A model folder: its manifest, and which folder answers for which task and language."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypeVar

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
CONTEXT_GRAPH, GATE, SENSE_WEIGHTS = "context.onnx", "gate.npy", "senses.npy"

Task = Literal["symbols", "problems"]


class Manifest(Struct, frozen=True, kw_only=True, tag_field="task"):
    format_version: int = FORMAT_VERSION
    languages: tuple[Language, ...]
    base: str


class SymbolManifest(Manifest, frozen=True, kw_only=True, tag="symbols"):
    method: Method
    calibration: Calibration


class ProblemManifest(Manifest, frozen=True, kw_only=True, tag="problems"):
    threshold: float
    """The score from which a sentence is a problem."""


_TASKS: dict[Task, type[Manifest]] = {"symbols": SymbolManifest, "problems": ProblemManifest}

M = TypeVar("M", bound=Manifest)


class _Versioned(Struct):
    format_version: int = FORMAT_VERSION


def read_manifest(folder: Path, kind: type[M]) -> M:
    path = folder / MANIFEST
    if not path.is_file():
        raise InputError(f"{folder} is no model folder: it has no {MANIFEST}")
    text = read_text(path)
    try:
        version = msgspec.json.decode(text, type=_Versioned).format_version
        if version > FORMAT_VERSION:
            raise InputError(f"{folder} has format {version}: upgrade Glossator")
        manifest = msgspec.json.decode(text, type=SymbolManifest | ProblemManifest)
    except msgspec.DecodeError as error:
        raise InputError(f"{path}: {error}") from error
    if not isinstance(manifest, kind):
        raise InputError(f"{folder} is a model for {manifest.__struct_config__.tag}")
    return manifest


def folders_by_language(task: Task, chosen: Sequence[Path] = ()) -> dict[Language, Path]:
    """Each chosen folder replaces the bundled one for the task and languages that it names."""
    folders = [path.parent for path in sorted(BUNDLED.glob(f"*/{MANIFEST}"))] + list(chosen)
    return {
        language: folder
        for folder in folders
        if isinstance(manifest := read_manifest(folder, Manifest), _TASKS[task])
        for language in manifest.languages
    }


def model_folders(chosen: Sequence[Path] = ()) -> list[Path]:
    """Every folder that answers for some task and language."""
    used = (folder for task in _TASKS for folder in folders_by_language(task, chosen).values())
    return list(dict.fromkeys(used))


def read_field_words(folder: Path) -> set[str]:
    """The words of the definitions that the model was trained on."""
    return set(read_text(folder / FIELD_WORDS).split())
