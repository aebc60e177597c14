"""LaTeX maths to symbols, left-hand sides, canonical names and Unicode."""

from glossator.notation.formula import Formula, Kind, read_formula
from glossator.notation.names import canonical
from glossator.notation.unicode import text_to_unicode, to_unicode
from glossator.notation.units import is_unit

__all__ = [
    "Formula",
    "Kind",
    "canonical",
    "is_unit",
    "read_formula",
    "text_to_unicode",
    "to_unicode",
]
