"""Where equal words are too little to put two uses in one row."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from glossator.comparison import Use
from glossator.library.compare.wording import Key, is_bare_kind, is_definite
from glossator.notation import to_unicode

_LABELLED = re.compile(r"_\{(?![i-n](?:,?[i-l])?\})")
"""A subscript that is no index."""
_EXPRESSION = re.compile(r"\\frac|/|\+(?![^{]*\})")


def split_doubtful(key: Key, uses: list[Use]) -> Iterator[list[Use]]:
    """A doubtful use needs a unit, or the same letter as the uses that it joins."""
    if is_bare_kind(key):
        yield from ([use] for use in uses)
        return
    symbols = Counter(use.paper for use in uses)
    sure, doubtful = [], defaultdict(list)
    for use in uses:
        # Of "the temperatures T_in and T_out", only the subscripts say which.
        one_of_many = symbols[use.paper] > 1 and _LABELLED.search(use.latex)
        index = use.latex in ("i", "j") and not (is_definite(key) or use.definition.unit)
        if index or (one_of_many and not key.modifiers):
            yield [use]
        elif _EXPRESSION.search(use.latex):  # Its wording is often that of one part.
            doubtful[use.latex].append(use)
        elif use.definition.dimension or (is_definite(key) and not one_of_many):
            sure.append(use)
        else:
            doubtful[_letter(use.latex)].append(use)
    for letter in dict.fromkeys(_letter(use.latex) for use in sure):
        sure += doubtful.pop(letter, ())
    yield from filter(None, (sure, *doubtful.values()))


@lru_cache(maxsize=4096)
def _letter(latex: str) -> str:
    """That of ΔH is h."""
    return unicodedata.normalize("NFKD", to_unicode(latex)).lstrip("Δ[")[:1].lower()
