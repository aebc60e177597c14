"""What the commands share: their common arguments, and where their words go."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from glossator.errors import InputError
from glossator.files import decode, read_text, write_whole
from glossator.writers.safe import printable

Models = Annotated[
    list[Path] | None,
    typer.Option(
        "--model",
        metavar="DIR",
        help="A model folder, in place of the bundled model for its languages. May be repeated.",
    ),
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output."),
]
Papers = Annotated[list[str], typer.Argument(metavar="PAPER...")]
Records = Annotated[
    str, typer.Argument(metavar="RECORDS.jsonl", help="One record a line; - for standard input.")
]


def text_of(name: str) -> str:
    return decode(sys.stdin.buffer.read(), "stdin") if name == "-" else read_text(Path(name))


def refuse_to_overwrite(output: Path | None, inputs: Iterable[str | Path]) -> None:
    if output and output.resolve() in {Path(name).resolve() for name in inputs}:
        raise InputError(f"{output} is an input: choose another file to write")


def emit(text: str, output: Path | None = None) -> None:
    if output:
        write_whole(output, text.encode())
    else:
        sys.stdout.write(text)
        sys.stdout.flush()


def emit_figures(figures: object) -> None:
    import msgspec

    emit(msgspec.json.format(msgspec.json.encode(figures)).decode() + "\n")


def complain(message: str) -> None:
    print(printable(message), file=sys.stderr)
