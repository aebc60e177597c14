import logging
from pathlib import Path
from typing import Annotated

import typer

from glossator.cli.libraries import LibraryFile
from glossator.cli.streams import Models, complain, emit


def index(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="Papers, and folders to walk.", readable=False),
    ],
    library: LibraryFile,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Papers to read at once. By default, one a core."),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Read on the workers of this Dask scheduler."),
    ] = None,
    models: Models = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time limit for one paper.")
    ] = 300,
    memory: Annotated[
        int, typer.Option(min=1, metavar="MB", help="The memory limit for one paper.")
    ] = 2000,
) -> None:
    """Read new and changed papers into a library. Exits with 1 if some failed."""
    from glossator.library import Library

    if not timeout > 0:
        raise typer.BadParameter("it must be above 0", param_hint="--timeout")
    # Dask logs a traceback for a fault that it then raises, and that we tell in one line.
    logging.disable()
    try:
        report = Library(library).index(
            paths,
            jobs=jobs,
            scheduler=scheduler,
            models=models or (),
            timeout=timeout,
            memory=memory,
        )
    finally:
        logging.disable(logging.NOTSET)
    for note in report.notes:
        complain(f"note: {note}")
    emit(f"{report}\n")
    raise typer.Exit(1 if report.failed else 0)
