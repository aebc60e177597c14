"""Symbols typed half as text and half as maths, such as `U$_{mf}$`."""

import re
from collections.abc import Iterable

from glossator.readers.runs import Run

_BASE = re.compile(r"(?<![^\s(\[,;:\u3000-\u9fff，])(?:[A-Za-zΑ-ω]|Re|Nu|Pr|Sc|Sh|Da|Ra|Gr|Pe)$")
# H$_2$O and C$_{12}$ are chemistry, and m$^3$ is a unit: none of them is a symbol.
_ELEMENTS = frozenset("BCFHKNOSU")
_COUNT = re.compile(r"_[{\s]*(?:\\[a-z]+[{\s]*)?(?:[2-9]|[1-9]\d|x)[}\s]*$")


def join_split_symbols(runs: Iterable[Run]) -> list[Run]:
    joined: list[Run] = []
    runs = list(runs)
    for index, run in enumerate(runs):
        after = runs[index + 1].text if index + 1 < len(runs) else ""
        if joined and (base := _base_of(joined[-1], run, after)):
            joined[-1] = joined[-1]._replace(text=joined[-1].text.removesuffix(base))
            run = run._replace(text=base + run.text.strip().removeprefix("{}"))
        joined.append(run)
    return joined


def _base_of(before: Run, run: Run, after: str) -> str | None:
    script = run.text.strip().removeprefix("{}")
    if run.kind != "inline" or before.kind != "text" or not script.startswith("_"):
        return None
    base = _BASE.search(before.text[-3:])
    if not base or (len(before.text) > 2 and base.start() == 0) or re.match("[A-Z]", after):
        return None
    return None if base[0] in _ELEMENTS and _COUNT.match(script) else base[0]
