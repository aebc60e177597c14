"""What each column of a table holds: symbols, their descriptions, units or values."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from glossator.analysis import Definition
from glossator.document import Sentence
from glossator.notation import (
    Formula,
    canonical,
    is_unit,
    read_formula,
    text_to_unicode,
    to_unicode,
)
from glossator.notation.quantity import read_quantity
from glossator.notation.vocabulary import NAMED_NUMBERS
from glossator.symbols.quotes import Quote, unbracketed

Role = Literal["symbol", "words", "unit", "value", "other"]

_HEADERS: dict[Role, re.Pattern[str]] = {
    "symbol": re.compile(r"(?i)symbols?|notations?|記号"),
    "unit": re.compile(r"(?i)(?:\w+ )?units?|dimensions?|単位"),
    "value": re.compile(r"(?i)(?:\w+ )?values?|数?値"),
    "words": re.compile(
        r"(?i)(?:[\w-]+ ){0,2}(?:descriptions?|meanings?|definitions?|names?|quantit(?:y|ies)"
        r"|parameters?|variables?|propert(?:y|ies)|constants?|explanation|terms?)(?: \w+)?"
        r"|意味|説明|名称|定義|項目|内容|変数|パラメータ|物理量"
    ),
}
_NUMBER = re.compile(r"[-+−~≈]?\s*\.?\d[^A-Za-z]*(?:[eE][-+−]?\d+)?")
_BETWEEN_SYMBOLS = re.compile(r"(?:[\0\s,;，、:=()/]|and|or)*")


def cells_of(row: Sentence) -> list[Quote]:
    return [Quote(row, *span) for span in row.cells]


def header_role(cell: Quote) -> Role | None:
    text = cell.text.strip(" .:[]()")
    return next((role for role, words in _HEADERS.items() if words.fullmatch(text)), None)


def symbols_in_cell(cell: Quote, expressions: bool = False) -> list[str]:
    """The canonical names, where the cell holds nothing but one symbol or several.

    With `expressions`, any maths is a name: a nomenclature lists operators and products too.
    """
    if not cell.maths:
        names = [name.strip() for name in cell.text.split(",")]
        return list(map(canonical, names)) if all(map(is_typed_symbol, names)) else []
    if not _BETWEEN_SYMBOLS.fullmatch(cell.prose):
        return []
    formulas = [read_formula(cell.sentence.latex(maths)) for maths in cell.maths]
    named = [f for f in formulas if f.kind != "number" and (expressions or _is_short(f))]
    return [name for formula in named for name in formula.targets or (formula.left,) if name]


def _is_short(formula: Formula) -> bool:
    return bool(formula.targets) or (bool(formula.symbols) and len(to_unicode(formula.left)) <= 8)


def is_typed_symbol(text: str) -> bool:
    """Not maths, but plainly a symbol: T, ρ, Re, cₚ, T_in."""
    return text in NAMED_NUMBERS or bool(
        re.fullmatch(r"[ΔA-Za-zΑ-ω]?(?<![A-Za-z])[A-Za-zΑ-ωϕϵ](?:[\dₐ-ₜ₀-₉ᵢ-ᵪ′*]*|_[\w{},]+)", text)
    )


def value_in(cell: Quote) -> str | None:
    return cell.text if _NUMBER.fullmatch(text_to_unicode(cell.text)) else None


def quantity_in(cell: Quote) -> tuple[str | None, str | None]:
    """The value of "998", or the value and the unit of "998 kg/m³"."""
    quantity = read_quantity(cell.text)
    if quantity and quantity.unit and not quantity.rest.strip():
        return quantity.value, unbracketed(quantity.unit)
    return value_in(cell), None


def with_value(entry: Definition, cell: Quote | None) -> Definition:
    """The entry, with the value in its row's cell. A unit typed there is that value's."""
    value, unit = quantity_in(cell) if cell else (None, None)
    return replace(entry, value=value, unit=unit or entry.unit) if value else entry


def roles(rows: Sequence[list[Quote]]) -> list[Role]:
    """By what most cells of each column hold."""
    found: list[Role] = []
    for column in range(max(map(len, rows), default=0)):
        cells = [row[column] for row in rows if column < len(row) and row[column].text]
        counts = Counter(role for cell in cells for role in _roles_of(cell))
        # m, T and K are both: a column of symbols has others too, and one of units has slashes.
        order: list[Role] = ["symbol", "value", "unit", "words"]
        if "symbol" in found:
            order = ["unit", "value", "symbol", "words"]
        role = max(order, key=lambda role: counts[role])
        found.append(role if counts[role] > len(cells) / 2 else "other")
    return found


def _roles_of(cell: Quote) -> list[Role]:
    if value_in(cell) or (quantity_in(cell)[0] and not is_unit(cell.text)):
        return ["value"]
    found: list[Role] = ["unit"] if is_unit(unbracketed(cell.text)) else []
    if any(re.search(r"[^\W\d]", name) for name in symbols_in_cell(cell)):
        return [*found, "symbol"]
    return found or (["words"] if cell.has_words else [])
