"""Definitions typed inside an equation, as in `n = number of fibres, r = radius`."""

import re

from glossator.readers.runs import Run

_LONGEST = 2000
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_SYMBOL = rf"(?:[^\W\d_]{{1,3}}|\\(?!text)[A-Za-z]+(?:{_GROUP})?)'*(?:[_^](?:{_GROUP}|\w)){{0,2}}"
_ENTRY = re.compile(
    rf"\s*(?P<symbol>{_SYMBOL})\s*(?:=\s*\\text\{{|\\text\{{\s*=)(?P<words>[^{{}}=\\]+)\}}"
    r"(?:[\s,;.]|\\q?quad\b|\\\\)*"
)


def entries(run: Run) -> list[list[Run]]:
    """Each definition as a symbol and text. Empty unless the equation holds nothing else."""
    if run.kind != "display" or run.number or len(run.text) > _LONGEST:
        return []
    found: list[list[Run]] = []
    at = 0
    while at < len(run.text):
        entry = _ENTRY.match(run.text, at)
        words = entry["words"].strip(" ,;") if entry else ""
        if not entry or not re.search("[a-z]{3}", words) or re.match(r"const(ant)?\.?$", words):
            return []
        found.append(
            [Run(entry["symbol"], run.location, "inline"), Run(f" = {words}", run.location)]
        )
        at = entry.end()
    return found
