"""A user's fixes to an analysis. They name words and not lines, so they outlive a revision."""

import os
from pathlib import Path

from msgspec.structs import replace

from glossator.analysis import Analysis, Correction
from glossator.corrections.anchors import NoMatch
from glossator.corrections.file import read_corrections
from glossator.corrections.problems import correct_problem
from glossator.document import Location, Notice

__all__ = ["apply_corrections", "read_corrections"]


def apply_corrections(analysis: Analysis, path: str | os.PathLike[str]) -> Analysis:
    """Apply a file's entries in order. One that no longer matches becomes a warning.

    Raises `InputError`, with the file and line, for a fault in the file.
    """
    done = analysis.corrections
    entries = {e: place for e, place in read_corrections(Path(path)).items() if e not in done}
    for entry, place in entries.items():
        analysis = apply_entry(analysis, entry, place)
    return replace(analysis, corrections=(*done, *entries))


def apply_entry(analysis: Analysis, entry: Correction, place: Location) -> Analysis:
    # Imported here, since the page asks only for the entries, and needs no models.
    from glossator.corrections.symbols import correct_symbol, recomposed

    try:
        if entry.symbol and analysis.only != "problems":
            return recomposed(correct_symbol(analysis, entry.symbol, entry))
        if entry.problem and analysis.only != "symbols":
            return correct_problem(analysis, entry.problem, entry)
    except NoMatch as reason:
        was = f' ("{entry.was}")' if entry.was else ""
        subject = f"{entry.symbol}{was}" if entry.symbol else f'"{entry.problem}"'
        notice = Notice(f"the correction of {subject} no longer matches: {reason}", place)
        return replace(analysis, warnings=(*analysis.warnings, notice))
    return analysis
