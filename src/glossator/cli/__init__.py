"""The `glossator` command. Each command imports its work when it runs, so `--help` is quick."""

import io
import os
import sys

import typer

from glossator import progress
from glossator.cli import (
    agreement,
    augment,
    check,
    closeness,
    compare,
    corrections,
    evaluate,
    index,
    papers,
    predict,
    read,
    schema,
    search,
    train,
    twins,
)
from glossator.cli.streams import complain
from glossator.errors import InputError

app = typer.Typer(
    help="Quotes from a scientific paper what its symbols mean, and which problems it solves.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(read.read)
app.command()(check.check)
app.command()(index.index)
app.command()(papers.papers)
app.command(context_settings={"ignore_unknown_options": True})(
    search.search
)  # A query is anything.
app.command()(compare.compare)
app.command()(schema.schema)
app.command()(corrections.corrections)
app.command()(predict.predict)
app.command()(evaluate.evaluate)
app.command()(agreement.agreement)
app.command()(twins.twins)
app.command()(closeness.closeness)
app.command()(augment.augment)
app.add_typer(train.app, name="train")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A redirected stream on Windows is not UTF-8.
            stream.reconfigure(encoding="utf-8", errors="replace")
    progress.shown.set(True)
    try:
        app()
    except InputError as error:
        complain(f"glossator: {error}")
        sys.exit(1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
