"""Whether some text is a unit, and which: its normal form and its dimension."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from glossator.notation.unit_grammar import Factor, factors_of, names_in
from glossator.notation.unit_text import plain_unit

if TYPE_CHECKING:
    from pint import UnitRegistry

_LONGEST = 120
_NO_DIMENSION = re.compile(r"(?i)-{1,3}|(?:dimension|unit)less|non-? ?dimensional|無次元")
_SCALE = re.compile(r"(?:x ?)?10\^\(([-+]?\d{1,2})\) ?")
_POWER_OR_LABEL = re.compile(r"\^\([^()]*\)|(?<=[A-Za-z]{2})_(?:\([^()]*\)|\w+)|\b10?\b")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_BASES = {
    "kg": "[mass]", "m": "[length]", "s": "[time]", "A": "[current]", "mol": "[substance]",
    "K": "[temperature]", "cd": "[luminosity]", "USD": "[USD]", "EUR": "[EUR]", "JPY": "[JPY]",
}  # fmt: skip
_DERIVED = {"N": "kg * m / s ** 2", "J": "N * m", "V": "J / A / s"}


class Unit(NamedTuple):
    normal: str
    """One spelling, such as `W/(m² K)`. Nothing is converted: kJ stays kJ."""
    dimension: str
    """Such as `[length]/[time]²`, or `dimensionless`."""


DIMENSIONLESS = Unit("1", "dimensionless")


@lru_cache(maxsize=4096)
def read_unit(text: str) -> Unit | None:
    """None for what is no unit, holds an unknown name, or can be read in two ways."""
    if len(text) > _LONGEST:
        return None
    plain = plain_unit(text)
    if _NO_DIMENSION.fullmatch(bare := plain.strip("() ")) or bare == "1":
        return DIMENSIONLESS
    scale = _SCALE.match(plain)
    factors = factors_of(plain[scale.end() :] if scale else plain)
    if not factors or is_dimension_formula(text) or is_formula(text):
        return None
    normal = _written((name.symbol, power) for name, power in sorted(factors))
    if scale:
        normal = f"10{str(int(scale[1])).translate(_RAISED)} {normal}".replace(" 1/", "/")
    return Unit(normal, _dimension(factors))


def is_unit(text: str) -> bool:
    """`kg/m$^3$`, `W m⁻² K⁻¹` and `-` are units; `gas` and `see [1]` are not.

    This asks less than `read_unit`, and loads nothing: `ms⁻¹` is a unit, whichever it may be.
    """
    if len(text) > _LONGEST:
        return False
    if _NO_DIMENSION.fullmatch(plain_unit(text).strip("() ")):
        return True
    words = _words(text)
    return bool(words) and all(map(names_in, words)) and not is_formula(text)


def is_formula(text: str) -> bool:
    """Brackets after a name may hold `$T/T_m$`, `x > 0` or `0, 1` where a unit would stand."""
    plain, words = plain_unit(text), _words(text)
    if re.search(r"[=<>≤≥≈∼∈∞√∑∫∂]|(?<!\^\()\+|^\(?-?[\d.]+ ?[,-] ?[\d.]+\)?$", plain):
        return True
    if not re.fullmatch(r"[(\[]?\$[^$]+\$[)\]]?", text.strip()) or is_dimension_formula(text):
        return False
    upright = re.search(r"\\(?:text|mathrm|rm|mbox)", text)
    # In italics, d, t and the like are far more often symbols than days and tonnes.
    symbols = [
        word
        for word in words
        if re.fullmatch(r"\w(?:_.*)?", word)
        and (not names_in(word) or (word in "bdtylP" and not upright))
    ]
    return bool(symbols) and not any(len(word) > 1 and names_in(word) for word in words)


def is_dimension_formula(text: str) -> bool:
    """`M/L³` is mass by volume, and holds neither molar nor litre."""
    words = _words(text)
    powered = bool(re.search(r"L\^\(-?[23]|/T|T\^\(-", plain_unit(text)))
    return set(words) <= set("MLTEΘ") and (len(words) > 1 or powered)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s/()^]+", _POWER_OR_LABEL.sub(" ", plain_unit(text)))


def _written(powers: Iterable[tuple[str, Fraction]]) -> str:
    factors = list(powers)
    above = " ".join(_raised(name, power) for name, power in factors if power > 0) or "1"
    below = " ".join(_raised(name, -power) for name, power in factors if power < 0)
    return above + (f"/({below})" if " " in below else f"/{below}" if below else "")


def _raised(name: str, power: Fraction) -> str:
    if power.denominator > 1:
        return f"{name}^({power})"
    return name if power == 1 else name + str(power).translate(_RAISED)


def _dimension(factors: list[Factor]) -> str:
    product = " * ".join(f"({name.si}) ** ({power})" for name, power in factors)
    found = _registry().get_dimensionality(product)
    powers = [(base, Fraction(str(found[base]))) for base in _BASES.values() if base in found]
    return _written(powers) if powers else DIMENSIONLESS.dimension


@cache
def _registry() -> "UnitRegistry[Any]":
    """Pint is slow to import, and its own thousand definitions are slower still to load."""
    import pint

    registry: UnitRegistry[Any] = pint.UnitRegistry(None, non_int_type=Fraction)
    for name, meaning in (_BASES | _DERIVED).items():
        registry.define(f"{name} = {meaning}")
    return registry
