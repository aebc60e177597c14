"""A unit as its factors and their powers. What can be read in two ways is not read."""

import re
from fractions import Fraction
from typing import NamedTuple

from glossator.notation.unit_names import NAMES, Name

# A label, such as the th of kW_th, changes nothing. After one letter it makes a symbol: T_m.
_LABEL = r"(?<=[A-Za-z]{2})_(?:\([^()]*\)|[^\W_]+)"
_POWER = r"\^\(([-+]?\d{1,2}(?:\.\d{1,3}|/[1-9])?)\)"
_TOKEN = re.compile(rf"(°?[^\W\d_]+\$?|\S)(?:{_LABEL})?(?:{_POWER})?(?:{_LABEL})?")
_RUN_TOGETHER = re.compile(
    r"k?(?:N|cal|mol)|m?(?:Pa|A|S|L)|[kM]?J|[mkM]?W|[mμ]?Ω|[km]?g|[cm]?m|min|[VshK]"
)
# kgmol may be a kilogram-mole, and Nm³ is a normal cubic metre.
_TWO_READINGS = re.compile(r"gmol|[NS]m\^\(3|ms\^\(-1")
_ELEMENTS = frozenset("CFHNPS")


class Factor(NamedTuple):
    name: Name
    power: Fraction


class _UnreadableError(Exception):
    pass


def factors_of(plain: str) -> list[Factor] | None:
    """The factors of a unit as `plain_unit` spells it, in the order typed."""
    if _TWO_READINGS.search(plain):
        return None
    tokens = [(name, Fraction(power or 1)) for name, power in _TOKEN.findall(f"{plain})")]
    tokens.reverse()
    try:
        factors, _ = _group(tokens)
    except _UnreadableError:
        return None
    return None if tokens or not factors else _settled(factors)


def names_in(word: str) -> list[Name]:
    """One name, or several run together in their usual order, as in `kgK`. Else none."""
    if word in NAMES:
        return [NAMES[word]]
    splits = _splits(word, -1) if len(word) <= 8 else []
    return splits[0] if len(splits) == 1 else []


def _splits(word: str, after: int) -> list[list[Name]]:
    starts = (word[:end] for end in range(1, len(word) + 1))
    heads = [NAMES[start] for start in starts if _RUN_TOGETHER.fullmatch(start)]
    return [
        [head, *rest]
        for head in heads
        if head.rank > after
        for rest in ([[]] if head.symbol == word else _splits(word[len(head.symbol) :], head.rank))
    ]


def _group(tokens: list[tuple[str, Fraction]]) -> tuple[list[Factor], Fraction]:
    """The factors up to the closing bracket, and that bracket's power."""
    sides: list[list[list[Factor]]] = [[]]  # Between the slashes, the terms of a product.
    while tokens:
        word, power = tokens.pop()
        if word == ")":
            return _quotient(sides), power
        if word == "/" and power == 1:
            sides.append([])
        elif word == "(" and power == 1:
            inner, power = _group(tokens)
            sides[-1].append([Factor(name, own * power) for name, own in inner])
        elif not (word == "1" and sides == [[]] and tokens and tokens[-1][0] == "/"):
            sides[-1] += [[factor] for factor in _word(word, power)]
    raise _UnreadableError


def _word(word: str, power: Fraction) -> list[Factor]:
    """A power belongs to the last name alone: `Wm⁻²`."""
    names = [NAMES["m"], NAMES["s"]] if word == "ms" and power == -2 else names_in(word)
    if not names or not power:
        raise _UnreadableError
    return [*(Factor(name, Fraction(1)) for name in names[:-1]), Factor(names[-1], power)]


def _quotient(sides: list[list[list[Factor]]]) -> list[Factor]:
    """All that follows a slash divides, as engineers mean it: `J/kg K` is J/(kg K)."""
    above, *below = sides
    divisors = [factor for side in below for term in side for factor in term]
    # In kg/m³ m/s, W/(m K) s and kg/m s⁻¹, the divisor may end before the product does.
    if any(len(side) != 1 for side in below[:-1]) or [] in below:
        raise _UnreadableError
    if any(len(term) > 1 for side in below for term in side[:-1]):
        raise _UnreadableError
    if any(len(term) == 1 and term[0].power < 0 for side in below for term in side):
        raise _UnreadableError
    dividing = [Factor(name, -power) for name, power in divisors]
    return [*(factor for term in above for factor in term), *dividing]


def _settled(factors: list[Factor]) -> list[Factor] | None:
    """Some names depend on their company."""
    powers = {name.symbol: power for name, power in factors}
    if powers.get("mK") == -1 and factors[0].name.si in ("J", "J/s"):
        rest = [factor for factor in factors if factor.name.symbol != "mK"]
        return [*rest, Factor(NAMES["m"], Fraction(-1)), Factor(NAMES["K"], Fraction(-1))]
    repeated = len({(name, power > 0) for name, power in factors}) < len(factors)
    doubtful = any(_is_doubtful(at, factors) for at in range(len(factors)))
    return None if repeated or doubtful else factors


def _is_doubtful(at: int, factors: list[Factor]) -> bool:
    name, power = factors[at]
    others = {other.symbol for other, _ in factors} - {name.symbol}
    if name.symbol in ("ms", "mK"):  # Or a metre times a second or kelvin.
        return bool(others)
    if name.symbol == "C":  # Or Celsius.
        return at > 0 or not (others & {"mol", "V", "kg"} or any(p < -1 for _, p in factors))
    if name.symbol == "F":  # Or Fahrenheit.
        return at > 0 or not others & {"m", "cm", "g"}
    if name.symbol == "deg":  # Or a step of temperature, as in J/(kg deg).
        return power < 0 and bool(others)
    if name.symbol == "%":  # Of something: % d.b.
        return sum((own > 0) == (power > 0) for _, own in factors) > 1
    # The N of mg N/L is nitrogen.
    follows_amount = at > 0 and factors[at - 1].name.si in ("kg", "mol")
    return name.symbol in _ELEMENTS and follows_amount and factors[at - 1].power * power > 0
