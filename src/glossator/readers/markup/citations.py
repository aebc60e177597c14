"""Every citation reads `[1]`, as in the text that the model learned from."""

import re
from collections.abc import Iterator
from itertools import groupby

from glossator.readers.runs import Run

CITATION = "[1]"

_CITATIONS = re.compile(r"[\[(]?\[1\](?:[\])]?[,;–−\s-]*[\[(]?\[1\])*[\])]?")


def tidy_citations(runs: list[Run]) -> Iterator[Run]:
    """Citations in a row, with the brackets that the author put round them, read `[1]`."""
    for (kind, location), group in groupby(runs, key=lambda run: (run.kind, run.location)):
        if kind == "text":
            yield Run(_CITATIONS.sub(_one_citation, "".join(run.text for run in group)), location)
        else:
            yield from group


def _one_citation(match: re.Match[str]) -> str:
    opener = "" if match[0].startswith(CITATION) else match[0][0]
    closer = "" if match[0].endswith(CITATION) else match[0][-1]
    if opener and closer:
        return CITATION
    space = " " if not opener and match.string[match.start() - 1 : match.start()].isalpha() else ""
    return f"{space}{opener}{CITATION}{closer}"
