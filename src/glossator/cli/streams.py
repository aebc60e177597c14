"""What the commands share: their common arguments, and where their words go."""

import os
import stat
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, TypeVar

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


F = TypeVar("F")


def format_of(output: Path | None, suffixes: Mapping[str, F], otherwise: F) -> F:
    if output and output.suffix.lower() not in suffixes:
        message = f"end the name in one of {', '.join(suffixes)}, or give --format"
        raise typer.BadParameter(message, param_hint="-o")
    return suffixes[output.suffix.lower()] if output else otherwise


def text_of(name: str) -> str:
    return decode(sys.stdin.buffer.read(), "stdin") if name == "-" else read_text(Path(name))


def refuse_to_overwrite(output: Path | None, inputs: Iterable[str | Path]) -> None:
    """Files are compared, not names, since a name may differ by a link or by its case."""
    if not output or not (old := _status(output)):
        return
    if not stat.S_ISREG(old.st_mode):
        raise InputError(f"cannot write {output}: it is a folder or a device")
    if any(os.path.samestat(old, one) for one in map(_status, inputs) if one):
        raise InputError(f"{output} is an input: choose another file to write")


def _status(name: str | Path) -> os.stat_result | None:
    try:
        return os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat()
    except (OSError, ValueError):
        return None


def emit(result: str | bytes, output: Path | None = None) -> None:
    """Bytes go out as they are, whatever the system does to the ends of lines."""
    if output:
        write_whole(output, result.encode() if isinstance(result, str) else result)
        return
    if isinstance(result, str):
        sys.stdout.write(result)
    else:
        sys.stdout.buffer.write(result)
    sys.stdout.flush()


def emit_figures(figures: object) -> None:
    import msgspec

    emit(msgspec.json.format(msgspec.json.encode(figures)).decode() + "\n")


def complain(message: str) -> None:
    print(printable(message), file=sys.stderr)
