"""The normal form and dimension of each definition's unit."""

from collections.abc import Sequence

from msgspec.structs import replace

from glossator.analysis import Definition, Symbol
from glossator.notation import read_unit
from glossator.notation.units import is_dimension_formula


def with_units(symbols: Sequence[Symbol]) -> tuple[Symbol, ...]:
    units = (one.unit for symbol in symbols for one in symbol.definitions if one.unit)
    # In a paper that writes M/L³, an L alone is a length and no litre.
    unread = ("M", "L", "T", "1/L", "1/M") if any(map(is_dimension_formula, units)) else ()
    return tuple(
        replace(symbol, definitions=tuple(_read(one, unread) for one in symbol.definitions))
        for symbol in symbols
    )


def _read(definition: Definition, unread: Sequence[str]) -> Definition:
    unit = read_unit(definition.unit) if definition.unit else None
    if not unit or unit.normal in unread:
        return definition
    return replace(definition, normal_unit=unit.normal, dimension=unit.dimension)
