"""Symbols that explain one another: `T`, `T_2` and `\\bar{T}_{in}` are of one family."""

import re
from functools import lru_cache
from typing import NamedTuple

from glossator.notation import read_formula
from glossator.notation import vocabulary as v
from glossator.notation.names import spell
from glossator.notation.tree import Row, parse

_LOOK_ALIKE = str.maketrans("ϵɛϕϑϱµ", "εεφθρμ")
_FONT = re.compile(r"\\mathbf\{(\w+)\}")
_INDEX = re.compile(r"(?!in$|min$|lim$)[ijklmn\d+\-/]+|\\alpha|\\beta")


class Parts(NamedTuple):
    stem: str
    """The letters, without accents, fonts, scripts or a leading Δ."""
    labels: frozenset[str]
    """What the subscript lists, less indices and numbers."""
    indices: frozenset[str]


@lru_cache(maxsize=8192)
def parts_of(name: str) -> Parts:
    row = parse(name)
    row = row[1:] if len(row) > 1 and row[0].head in (r"\Delta", r"\delta") else row
    subscript = ",".join(spell(atom.sub) for atom in row)
    listed = frozenset(filter(None, _FONT.sub(r"\1", subscript).split(",")))
    indices = frozenset(filter(_INDEX.fullmatch, listed))
    return Parts(_letters(row).translate(_LOOK_ALIKE), listed - indices, indices)


def _letters(row: Row) -> str:
    return "".join(
        _letters(atom.arguments[0]) if atom.arguments else v.LETTERS.get(atom.head, atom.head)
        for atom in row
    )


def is_one_symbol(name: str) -> bool:
    """Rows are also given to expressions, which may be written in many ways."""
    return read_formula(name, frozenset([name])).targets == (name,)


def flat(name: str) -> str:
    """As it would be typed without markup: `T_{sat}` is `Tsat`."""
    letters = re.sub(r"\\[A-Za-z]+", lambda command: v.LETTERS.get(command[0], ""), name)
    return re.sub(r"[\s_^{},]", "", letters).translate(_LOOK_ALIKE)
