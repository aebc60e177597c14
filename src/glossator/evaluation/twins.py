"""How far two readings of one paper agree, such as those of its LaTeX and its PDF."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from glossator.analysis import Analysis
from glossator.notation import text_to_unicode

Meaning = tuple[str, str]
"""A symbol's canonical LaTeX, and the text of one of its definitions."""


class Share(NamedTuple):
    """One reading's prose definitions, by whether the other reading has them."""

    found: tuple[Meaning, ...]
    missing: tuple[Meaning, ...]

    @property
    def ratio(self) -> float | None:
        """None where there is no definition to look for."""
        total = len(self.found) + len(self.missing)
        return len(self.found) / total if total else None


def compare_twins(first: Analysis, second: Analysis) -> tuple[Share, Share]:
    """The share of the first's prose definitions that the second has, and the other way round.

    Two definitions are the same when their symbols are, and the text of one holds that of the
    other and is at most twice as long. Case, spaces and punctuation do not count.
    """
    ours, theirs = _meanings(first), _meanings(second)
    return _share(ours, theirs), _share(theirs, ours)


def total(shares: Sequence[Share]) -> dict[str, object]:
    found = tuple(meaning for share in shares for meaning in share.found)
    missing = tuple(meaning for share in shares for meaning in share.missing)
    whole = Share(found, missing)
    return {"definitions": len(found + missing), "share": whole.ratio, "missing": missing}


def _meanings(analysis: Analysis) -> dict[str, dict[str, str]]:
    """Each symbol's definitions, once each, under their bare letters."""
    return {
        symbol.latex: {
            _letters(definition.text): definition.text
            for definition in symbol.definitions
            if definition.origin == "prose"
        }
        for symbol in analysis.symbols
    }


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text_to_unicode(text))).casefold()


def _share(ours: dict[str, dict[str, str]], theirs: dict[str, dict[str, str]]) -> Share:
    found: list[Meaning] = []
    missing: list[Meaning] = []
    for symbol, definitions in ours.items():
        for letters, text in definitions.items():
            agrees = any(_same(letters, other) for other in theirs.get(symbol, ()))
            (found if agrees else missing).append((symbol, text))
    return Share(tuple(found), tuple(missing))


def _same(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return shorter in longer and 2 * len(shorter) >= len(longer)
