"""A number and its unit, wherever the dollars of the maths fall among them."""

import re
from typing import NamedTuple

from glossator.document import JAPANESE
from glossator.notation.unicode import text_to_unicode
from glossator.notation.units import is_unit

_GAP = r"(?:[\s$~]|\\[,;:! ]|\{\})*"
_DIGITS = r"(?:\d{1,3}(?:(?:,|\{,\}|\\,)\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)"
_TEN = rf"10(?:{_GAP}\^\s*(?:\{{\s*[-+−]?\d+\s*\}}|\d)|⁻?[⁰¹²³⁴-⁹]+)"
_NUMBER = re.compile(
    rf"{_GAP}(?:[-+−]{_GAP})?(?:{_TEN}|{_DIGITS}(?:{_GAP}(?:±|\\pm){_GAP}{_DIGITS})?"
    rf"(?:[eE][-+−]?\d+|{_GAP}(?:\\times|\\cdot|[×·⋅x]){_GAP}{_TEN})?)"
)
_END_OF_WORD = re.compile(rf"(?<!\\)(?=[\s,;:.)，、。．）{JAPANESE}]|\Z)")
# The words and symbols that follow a unit may look like one: 5 m in length, 5 m $h$.
_END_OF_UNIT = re.compile(r" in (?!and\b)| \$[A-Za-z]\$|(?<!\\)[,;]|\. ")
_LONGEST_UNIT = 80


class Quantity(NamedTuple):
    value: str
    """In plain Unicode, such as `5.67×10⁻⁸`."""
    unit: str | None
    """As written."""
    rest: str


def read_quantity(text: str) -> Quantity | None:
    """The quantity that the text starts with."""
    number = _NUMBER.match(text)
    if not number:
        return None
    value, rest = _cut(text, number.end())
    value = text_to_unicode(value).strip()
    limit = _END_OF_UNIT.search(rest)
    last = min(limit.start() if limit else len(rest), _LONGEST_UNIT)
    for end in reversed([word.start() for word in _END_OF_WORD.finditer(rest[: last + 1])]):
        unit, after = _cut(rest, end)
        unit = re.sub(r"^(\$?)(?:\s|~|\\[,;: ])+", r"\1", unit.strip())
        if end <= last and _is_whole(unit) and is_unit(unit):
            return Quantity(value, unit, after)
    return Quantity(value, None, rest)


def _cut(text: str, at: int) -> tuple[str, str]:
    """Both halves, each with its maths closed."""
    before, after = text[:at], text[at:]
    if before.count("$") % 2 == 0:
        return before, after
    closed = after.lstrip().startswith("$")
    return f"{before}$", after.lstrip()[1:] if closed else f"${after}"


def _is_whole(unit: str) -> bool:
    """Its brackets are closed, and it is neither a dash nor the start of 1/2 or 2-D."""
    balanced = all(unit.count(left) == unit.count(right) for left, right in ("()", "[]", "{}"))
    return balanced and not re.search(r"^\$?[-–−—\d]|[-/.]$", unit)
