from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from glossator.cli.setups import setups
from glossator.cli.streams import emit, emit_figures
from glossator.errors import InputError

app = typer.Typer(help="Train models. Needs the [train] extra.", no_args_is_help=True)

Base = Annotated[
    str | None,
    typer.Option(help="A Hugging Face encoder, its folder, or a model folder, to start from."),
]
RecipeName = Annotated[
    str, typer.Option("--recipe", help="A recipe file, or a bundled one's name.")
]
Folder = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The model folder.")]
DataFolder = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", help="Where the recipe's paths start; else its folder."),
]


@app.command()
def symbols(
    output: Folder,
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(help="Labelled records (.jsonl), and papers that have a nomenclature."),
    ] = None,
    recipe: RecipeName = "adapt",
    base: Base = None,
    data: DataFolder = None,
) -> None:
    """Train a symbol model. By default, adapt the bundled one to the inputs."""
    from glossator.training.recipe import open_recipe

    chosen, root = open_recipe("symbols", recipe, inputs or [], base, data)
    require_extra()
    from glossator.training.symbols.train import train_symbols

    emit_figures(train_symbols(chosen, root, output))


@app.command()
def problems(
    output: Folder,
    inputs: Annotated[
        list[Path] | None, typer.Argument(help="Labelled cue and passage records.")
    ] = None,
    recipe: Annotated[
        str | None, typer.Option("--recipe", help="A recipe file, or a bundled one's name.")
    ] = None,
    base: Base = None,
    data: DataFolder = None,
) -> None:
    """Train a problem model: the bundled one adapted to the inputs, or without any, made anew."""
    from glossator.training.recipe import open_recipe

    name = recipe or ("adapt-problems" if inputs else "problems")
    chosen, root = open_recipe("problems", name, inputs or [], base, data)
    require_extra()
    from glossator.training.problems.train import train_problems

    emit_figures(train_problems(chosen, root, output))


@app.command()
def protocol(
    records: Annotated[Path, typer.Argument(help="Labelled records, each with its `doc`.")],
    fields: Annotated[Path, typer.Option(help="JSON that lists the documents of each field.")],
    results: Annotated[
        Path, typer.Option(help="Keeps each finished run, so that a rerun resumes.")
    ],
    recipe: RecipeName = "protocol",
    base: Base = None,
    data: DataFolder = None,
    splits: Annotated[int, typer.Option(min=1)] = 10,
    unseen_splits: Annotated[
        int, typer.Option(min=1, help="On how many of the splits to leave out each field.")
    ] = 10,
    sentences: Annotated[
        int | None, typer.Option(min=1, help="The most sentences to take from one paper.")
    ] = None,
) -> None:
    """Run the published protocol: what templates gain, in a known field and in a new one."""
    from glossator.training.recipe import open_recipe

    chosen, root = open_recipe("symbols", recipe, [records], base, data)
    require_extra()
    from glossator.training.symbols.protocol import Protocol
    from glossator.training.symbols.protocol_tables import tables

    emit(tables(Protocol(chosen, root, fields, sentences).run(splits, unseen_splits, results)))


app.command()(setups)


def require_extra() -> None:
    if not all(map(find_spec, ("torch", "transformers", "onnx", "onnxscript", "sklearn"))):
        raise InputError(
            'training needs an extra: run pip install ".[train]" in Glossator\'s folder'
        )
