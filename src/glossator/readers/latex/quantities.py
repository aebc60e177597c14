"""siunitx: numbers and units as plain Unicode, such as `9.81 m/s²`."""

import re

from glossator.readers.latex.characters import CHARACTERS, raised, symbol_table
from glossator.readers.latex.stream import Stream
from glossator.readers.latex.tokens import Token, Tokens, commands, source_of
from glossator.readers.latex.typesetter import Typesetter
from glossator.readers.latex.vocabulary import each


def _table(pairs: str) -> dict[str, str]:
    return {"\\" + pair.split("=")[0]: pair.split("=")[-1] for pair in pairs.split()}


_PREFIXES = _table(
    "yocto=y zepto=z atto=a femto=f pico=p nano=n micro=µ milli=m centi=c deci=d deca=da deka=da"
    " hecto=h kilo=k mega=M giga=G tera=T peta=P exa=E kibi=Ki mebi=Mi gibi=Gi"
)
# An abbreviation such as \kg or \MPa stands for its own name, and needs no entry.
_UNITS = _table(
    "ampere=A candela=cd kelvin=K kilogram=kg gram=g metre=m meter=m mole=mol second=s"
    " becquerel=Bq degreeCelsius=°C celsius=°C coulomb=C farad=F gray=Gy hertz=Hz henry=H joule=J"
    " katal=kat lumen=lm lux=lx newton=N ohm=Ω pascal=Pa radian=rad siemens=S sievert=Sv"
    " steradian=sr tesla=T volt=V watt=W weber=Wb day=d degree=° hectare=ha hour=h litre=L"
    " liter=L arcminute=′ arcsecond=″ minute=min tonne=t astronomicalunit=au atomicmassunit=u"
    " dalton=Da electronvolt=eV angstrom=Å barn=b bel=B decibel=dB neper=Np knot=kn percent=%"
    " byte=B bar um=µm us=µs ug=µg uL=µL ul=µL umol=µmol uA=µA uV=µV uW=µW kohm=kΩ Mohm=MΩ"
    " mu=µ circ=° Omega=Ω"
)
_POWERS_BEFORE, _POWERS_AFTER = _table("square=2 cubic=3"), _table("squared=2 cubed=3")
_UNIT_PARTS = {*_PREFIXES, *_UNITS, *_POWERS_BEFORE, *_POWERS_AFTER, "\\per"}
_ALSO_MATHS = commands("bar mu circ Omega degree celsius day")
_FONTS = re.compile(r"\\(?:text(?:rm|normal|up|it)?|math(?:rm|it)|ensuremath|mbox|rm|xspace|!)")
_POWER = re.compile(r"\^\s*(?:\{([^{}]*)\}|(-?\d+|°))")
_EXPONENT = re.compile(r"(?<![A-Za-z])([\d.)]*)\s*[eEdD]\s*\+?(-?)0*(\d+)")


class Quantities:
    def __init__(self, typesetter: Typesetter) -> None:
        self._out = typesetter
        self._units = dict(_UNITS)
        typesetter.commands["\\DeclareSIUnit="] = self._declare
        typesetter.notations |= each(
            "SI qty si unit num tablenum ang SIrange qtyrange numrange SIlist qtylist numlist"
            " qtyproduct numproduct",
            self._quantity,
        )
        # SIunits lets a unit stand bare in the text.
        bare = {*_PREFIXES, *_UNITS} - _ALSO_MATHS
        typesetter.notations |= dict.fromkeys(bare, self._bare_unit)

    def _bare_unit(self, stream: Stream, token: Token) -> str:
        tokens = [token]
        while stream.stack and stream.stack[-1].text in _UNIT_PARTS:
            tokens.append(stream.stack.pop())
        return self._unit(tokens) + " " * tokens[-1].spaced

    def _declare(self, stream: Stream, token: Token) -> None:
        stream.argument()
        name = stream.word()
        self._units[name] = self._unit(stream.argument())[:40]

    def _quantity(self, stream: Stream, token: Token) -> str:
        name = token.text[1:]
        options = stream.optional()
        if name in ("si", "unit"):
            # In the units package, \unit[3]{m} has the value as its option.
            value = self._number(options) if options and "=" not in source_of(options) else ""
            typed = stream.argument()
            if (
                name == "unit"
                and stream.stack
                and stream.stack[-1].kind == "group"
                and stream.stack[-1].body
            ):
                value, typed = self._number(typed), stream.argument()  # SIunits: \unit{3}{\metre}
            return f"{value} {self._unit(typed)}".strip()
        text = self._number(stream.argument())
        if name == "ang":
            return "".join(
                part + mark for part, mark in zip(text.split(";"), "°′″", strict=False) if part
            )
        if name.endswith("range"):
            text += " to " + self._number(stream.argument())
        elif name.endswith("list"):
            *most, last = (value.strip() for value in text.split(";"))
            text = f"{', '.join(most)} and {last}" if most else last
        if "num" in name:
            return text
        text = self._unit(stream.optional() or ()) + text
        unit = self._unit(stream.argument()) if stream.at_group() or name == "SI" else ""
        return (text + unit if unit == "°" else f"{text} {unit}").strip()

    def _number(self, tokens: Tokens) -> str:
        text = self._out.plain(tokens).replace("$", "").replace("+-", "±")
        text = _EXPONENT.sub(lambda m: f"{m[1] and m[1] + ' × '}10{raised(m[2] + m[3])}", text)
        return _with_powers(re.sub(r"(?<=\d) ?x ?(?=\d)", " × ", text))

    def _unit(self, tokens: Tokens) -> str:
        """`\\watt\\per\\square\\metre\\per\\kelvin` as `W/(m² K)`."""
        factors: list[tuple[str, str, bool]] = []  # symbol, power, whether it divides
        prefix, power, divides = "", "", False
        stream = Stream(tokens)
        for token in stream:
            name = token.text
            if name == "\\per":
                divides = True
            elif name in _PREFIXES and name not in self._units:
                prefix += _PREFIXES[name]
            elif name in _POWERS_BEFORE or name == "\\raiseto":
                power = _POWERS_BEFORE.get(name) or stream.word()
            elif factors and (name in _POWERS_AFTER or name == "\\tothe"):
                factors[-1] = (
                    factors[-1][0],
                    _POWERS_AFTER.get(name) or stream.word(),
                    factors[-1][2],
                )
            elif symbol := self._symbol(token, stream):
                factors.append((prefix + symbol, power, divides))
                prefix, power, divides = "", "", False
        return _written(factors + [(prefix, "", False)] * bool(prefix))

    def _symbol(self, token: Token, stream: Stream) -> str:
        """A named unit, or all that is typed out, such as `kg.m^{-3}`, up to the next one."""
        name = token.text
        if name in self._units:
            return self._units[name]
        if name == "\\of":
            return f"({self._out.plain(stream.argument())})"
        typed = [token]
        while stream.stack and (
            stream.stack[-1].kind != "command" or _FONTS.fullmatch(stream.stack[-1].text)
        ):
            if token.kind == "command" and not _FONTS.fullmatch(name):
                break
            typed.append(stream.stack.pop())
        text = re.sub(r"\\[A-Za-z]+ ?|\\.|~", self._typed_command, source_of(typed))
        return re.sub(r"(?<!\d)\.|\.(?!\d)", " ", _with_powers(text)).strip()

    def _typed_command(self, match: re.Match[str]) -> str:
        name = match[0].strip() or match[0]
        if _FONTS.fullmatch(name):
            return ""
        known = self._units.get(name) or _PREFIXES.get(name) or CHARACTERS.get(name)
        return known or (symbol_table().get(name, name[1:]) if len(name) > 3 else name[1:])


def _with_powers(text: str) -> str:
    text = _POWER.sub(lambda match: raised(match[1] or match[2] or ""), text)
    return re.sub(r"[{}]|\^(?=°|$)", "", text)


def _written(factors: list[tuple[str, str, bool]]) -> str:
    above = " ".join(symbol + raised(power) for symbol, power, divides in factors if not divides)
    above = re.sub(r" ?([/·_]) ?| (?=[)⁻¹²³])|(?<=[(µ]) |(?<=°) (?=[CF])", r"\1", above)
    below = [(symbol, power) for symbol, power, divides in factors if divides]
    if not above:
        return " ".join(symbol + raised(f"-{power or 1}") for symbol, power in below)
    divisor = " ".join(symbol + raised(power) for symbol, power in below)
    return above + (f"/({divisor})" if " " in divisor else f"/{divisor}" if divisor else "")
