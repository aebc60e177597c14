from typing import Annotated

import typer

from glossator.cli.libraries import Form, Format, LibraryFile, emit_json
from glossator.cli.streams import complain, emit


def papers(
    library: LibraryFile,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PAPER]...", help="Paths, names or folders. By default, all."),
    ] = None,
    remove: Annotated[
        bool, typer.Option("--remove", help="Take the given papers out. Their files stay.")
    ] = False,
    remove_missing: Annotated[
        bool, typer.Option("--remove-missing", help="Take out the papers whose files are gone.")
    ] = False,
    form: Form = Format.table,
) -> None:
    """List a library's papers, and why some failed; or remove papers."""
    from glossator.library import Library, listing
    from glossator.writers.sheets import to_csv

    if remove and not names:
        raise typer.BadParameter("name the papers to remove", param_hint="--remove")
    if remove_missing and names:
        raise typer.BadParameter("it takes no papers", param_hint="--remove-missing")
    shelf = Library(library)
    if remove or remove_missing:
        found = shelf.remove(names) if names else shelf.remove_missing()
    else:
        found = shelf.papers(names or ())
    if form is Format.json:
        emit_json(found)
    elif form is Format.csv:
        emit(to_csv(listing.papers_sheet(found)))
    elif remove or remove_missing:
        emit(f"{len(found)} removed\n")
    elif found:
        emit(listing.papers_text(found))
    else:
        complain("The library is empty.")
