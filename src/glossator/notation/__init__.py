"""LaTeX maths to symbols, left-hand sides, canonical names and Unicode; and units."""

from glossator.notation.formula import Formula, Kind, read_formula
from glossator.notation.names import canonical
from glossator.notation.unicode import text_to_unicode, to_unicode
from glossator.notation.units import Unit, is_unit, read_unit

__all__ = [
    "Formula",
    "Kind",
    "Unit",
    "canonical",
    "is_unit",
    "read_formula",
    "read_unit",
    "text_to_unicode",
    "to_unicode",
]
