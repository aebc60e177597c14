"""A recipe: the TOML file that says what is trained, on what, and in which order."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from glossator.document import Language
from glossator.errors import InputError
from glossator.files import read_text
from glossator.models.encoding import Method
from glossator.models.folder import Task

RECIPES = Path(__file__).parent / "recipes"

Count = Annotated[int, Meta(ge=1)]
Share = Annotated[float, Meta(gt=0, lt=1)]


class Source(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"):
    credit: str = ""
    """Where the data comes from and under which licence, for the model's card."""
    limit: Count | None = None
    """Take a random sample of this many sentences."""


class Records(Source, frozen=True, tag="records"):
    """Labelled sentences."""

    paths: tuple[str, ...] = ()


class Symlink(Source, frozen=True, tag="symlink"):
    paths: tuple[str, ...] = ()
    labels: str | None = None
    """A file of labels to use in place of the set's own."""


class Nomenclatures(Source, frozen=True, tag="nomenclatures"):
    """The entries of papers' own nomenclatures, as pairs for templates."""

    paths: tuple[str, ...] = ()


class Unlabelled(Source, frozen=True, tag="unlabelled"):
    """Sentences or papers. They are labelled by a file of `labels`, or else by a `teacher`."""

    paths: tuple[str, ...] = ()
    labels: str | None = None
    teacher: str | None = None
    """A model folder; by default the bundled model."""


class Generated(Source, frozen=True, kw_only=True):
    pairs: tuple[str, ...]
    """The sources whose symbols and definitions go into the new sentences."""
    rounds: Count = 1
    """How many times each pair is used."""


class Templates(Generated, frozen=True, kw_only=True, tag="templates"):
    templates: str = "600"


class Coordinated(Generated, frozen=True, kw_only=True, tag="coordinated"):
    """Sentences whose names share words, as in "inlet and outlet temperature"."""


AnySource = Records | Symlink | Nomenclatures | Unlabelled | Templates | Coordinated


class Stage(Struct, frozen=True, forbid_unknown_fields=True):
    data: Annotated[tuple[str, ...], Meta(min_length=1)]
    epochs: Count = 3
    learning_rate: Annotated[float, Meta(gt=0)] = 1e-4
    batch: Count = 16
    validation: Share | None = None
    """The share of this stage's data to validate on; by default, the held-out documents."""
    keep: Literal["best", "last"] = "best"
    """The epoch to keep: that of least validation loss, or the last."""
    undefined_share: Annotated[float, Meta(ge=0, le=1)] = 1.0
    """The share of records with no definition or problem to draw anew for each epoch."""


class Recipe(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    task: Task = "symbols"
    base: str
    """A Hugging Face encoder, a folder that holds one, a model folder, or "bundled"."""
    base_licence: str = ""
    method: Method = "per-sentence"
    languages: tuple[Language, ...] = ()
    """By default, those of the data."""
    layers: Count | None = None
    vocabulary: Count | None = None
    bits: Annotated[int, Meta(ge=4, le=7)] = 7
    """Of each stored weight. With eight, sums saturate on x86 without VNNI; fewer pack smaller."""
    optimiser: Literal["tuned", "adam"] = "tuned"
    seed: int = 0
    held_out: tuple[str, ...] | None = None
    """Documents that calibrate and measure the model; by default a tenth of the labelled ones."""
    notes: str = ""
    """More lines for the limits on the card."""
    data: dict[str, AnySource]
    stage: Annotated[tuple[Stage, ...], Meta(min_length=1)]


def open_recipe(
    task: Task, name: str, inputs: list[Path], base: str | None, data: Path | None
) -> tuple[Recipe, Path]:
    """The recipe with a command's choices put in, and the folder where its paths start."""
    path = _find(name)
    recipe = read_recipe(path)
    if recipe.task != task:
        raise InputError(f"{path} is a recipe for `glossator train {recipe.task}`")
    if base:
        recipe = replace(recipe, base=base, base_licence="")
    root = data or (Path() if path.parent == RECIPES else path.parent)
    return (_with_inputs(recipe, inputs) if inputs else recipe), root


def _with_inputs(recipe: Recipe, inputs: list[Path]) -> Recipe:
    """Records replace the source named `field`; papers go to the sources that name no path."""
    names = [str(path.absolute()) for path in inputs]
    records = tuple(name for name in names if name.lower().endswith((".jsonl", ".csv")))
    papers = tuple(name for name in names if name not in records)
    open_sources = {
        name: replace(source, paths=papers)
        for name, source in recipe.data.items()
        if isinstance(source, Nomenclatures | Unlabelled) and not source.paths
    }
    if (records and "field" not in recipe.data) or (papers and not open_sources):
        raise InputError(f"the recipe has no source that takes {(papers or records)[0]}")
    field = {"field": Records(paths=records)} if records else {}
    data = recipe.data | open_sources | field
    return replace(recipe, data=data, held_out=None if records else recipe.held_out)


def _find(name: str) -> Path:
    """A file, or one of the recipes that come with Glossator."""
    for path in (Path(name), RECIPES / f"{name}.toml"):
        if path.is_file():
            return path
    known = ", ".join(sorted(path.stem for path in RECIPES.glob("*.toml")))
    raise InputError(f"no recipe {name}: give a file, or one of {known}")


def read_recipe(path: Path) -> Recipe:
    text = read_text(path)
    try:
        fields = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise InputError(
            f"{path}:{line[1] if line else len(text.splitlines())}: {error}"
        ) from error
    try:
        return _checked(fields)
    except _Fault as fault:
        message, table, key = fault.args
        raise InputError(f"{path}:{_line_of(text, table, key)}: {message}") from fault


class _Fault(Exception):
    """A message, with the table and the key at fault."""


def _checked(fields: dict[str, object]) -> Recipe:
    # Sources are converted one by one, since msgspec's message would not say which is wrong.
    sources = fields.get("data")
    for name, source in sources.items() if isinstance(sources, dict) else ():
        _convert(source, AnySource, f"data.{name}")
    recipe: Recipe = _convert(fields, Recipe, "")
    for number, stage in enumerate(recipe.stage):
        _check_names(stage.data, list(recipe.data), f"stage[{number}]", "data")
    for at, (name, source) in enumerate(recipe.data.items()):
        if recipe.task == "problems" and not isinstance(source, Records | Unlabelled):
            raise _Fault('problems take only "records" and "unlabelled"', f"data.{name}", "kind")
        if isinstance(source, Generated):
            _check_names(source.pairs, list(recipe.data)[:at], f"data.{name}", "pairs")
    return recipe


def _check_names(names: tuple[str, ...], known: list[str], table: str, key: str) -> None:
    for name in names:
        if name not in known:
            raise _Fault(f"there is no [data.{name}] above this line", table, key)


def _convert(value: object, kind: Any, table: str) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        message, _, where = str(error).partition(" - at `$")
        stage = re.match(r"\.(stage\[\d+\])", where)
        unknown = re.search(r"unknown field `(\w+)`", message)
        key = unknown[1] if unknown else ["", *re.findall(r"\.(\w+)", where)][-1]
        raise _Fault(f"{key}: {message}".lstrip(": "), stage[1] if stage else table, key) from error


def _line_of(text: str, table: str, key: str) -> int:
    """The line of a key, or failing that of its table's header."""
    current, stages, found = "", 0, 1
    for number, line in enumerate(text.split("\n"), 1):
        if header := re.match(r"\s*\[+\s*([\w.-]+)\s*\]", line):
            current = f"stage[{stages}]" if header[1] == "stage" else header[1]
            stages += header[1] == "stage"
            found = number if current == table else found
        elif current == table and re.match(rf"\s*{key}\s*=", line):
            return number
    return found
