"""Finding a recipe's files, and joining labels to their text."""

import hashlib
import random
from collections.abc import Callable, Iterable, Iterator
from glob import glob
from pathlib import Path
from typing import Any, TypeVar

from glossator.errors import InputError
from glossator.files import read_text
from glossator.progress import say
from glossator.records import json_lines
from glossator.training.recipe import RECIPES, Source

T = TypeVar("T")

_MOST_LOST = 0.1


def resolve(name: str, root: Path) -> Path:
    return RECIPES / name.removeprefix("@") if name.startswith("@") else root / name


def find_paths(patterns: Iterable[str], root: Path) -> list[Path]:
    paths: list[Path] = []
    for pattern in patterns:
        path = resolve(pattern, root)
        found = [path] if path.exists() else sorted(map(Path, glob(str(path))))  # noqa: PTH207
        if not found:
            raise InputError(f"the recipe needs {path}: give the folder of its data with --data")
        paths += found
    return paths


def sample(records: Iterable[T], source: Source, seed: int) -> list[T]:
    records = list(records)
    if source.limit and source.limit < len(records):
        return random.Random(seed).sample(records, source.limit)
    return records


def digest(*texts: str) -> str:
    """The id of text that comes without one."""
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:10]


def read_labels(
    path: Path, text_of: Callable[[dict[str, Any]], T | None]
) -> Iterator[tuple[str, dict[str, Any], T]]:
    """Labels are kept apart from text that may not be passed on. Each comes with its place.

    A few lose their text whenever a reader cuts some sentence better.
    """
    lines = [(place, one, text_of(one)) for place, one in json_lines(read_text(path), str(path))]
    lost = [place for place, _, text in lines if text is None]
    if len(lost) > _MOST_LOST * len(lines):
        raise InputError(
            f"{lost[0]}: no text has this label's id, nor those of {len(lost) - 1} more"
        )
    if lost:
        say(f"warning: {len(lost)} labels match no text and are left out, the first at {lost[0]}")
    return ((place, one, text) for place, one, text in lines if text is not None)
