"""Stretches of a sentence, and definitions quoted from them."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from glossator.analysis import Definition, Origin
from glossator.document import JAPANESE, Maths, Sentence, Span
from glossator.notation import is_unit
from glossator.notation.quantity import Quantity, read_quantity
from glossator.notation.units import is_formula

Group = Literal["symbols", "subscripts", "superscripts", "abbreviations"]

_LEAD_IN = re.compile(
    r"(?:[\s:：=–—,，…・-]|\$\s*(?:=|\\equiv|-+)\s*\$)*"
    r"(?:(?:is|are|denotes?|represents?) |は[，、]?)?(?:(?:[Tt]he|[Aa]n|a) )?"
)
_TAIL = re.compile(r"(?:[\s.,;:，、．。]|(?<=[,;] )and|(?<= )or|\[\s*\]|\[\d[\d, –-]*\]){1,20}$")
_UNIT_AFTER = re.compile(r"[,;，] ?(?:in )?| in |(?<=[^/])(?=[(\[（［])| (?=\$)")
_BRACKETED = re.compile(
    r"[(\[（［]\s*(?:in )?(.*?)\s*[)\]）］]|\$\s*(?:\\left)?\[(.*?)(?:\\right)?\]\s*\$"
)
_ASIDE = re.compile(r" ?[,(（] ?(?P<equals>[=≈] ?)?| ?(?P<bare>[=≈]) ?")
_WORD = re.compile(f"[A-Za-z]{{3}}|[{JAPANESE}]")


class Quote(NamedTuple):
    """A cell, or any other stretch of one sentence."""

    sentence: Sentence
    start: int
    end: int

    @classmethod
    def whole(cls, sentence: Sentence) -> "Quote":
        return cls(sentence, 0, len(sentence.text))

    @property
    def text(self) -> str:
        return self.sentence.text[self.start : self.end]

    @property
    def maths(self) -> list[Maths]:
        return [m for m in self.sentence.maths if self.start <= m.span[0] and m.span[1] <= self.end]

    @property
    def prose(self) -> str:
        """The text with its maths blanked out, so that offsets still hold."""
        text = self.text
        for start, end in (maths.span for maths in self.maths):
            text = text[: start - self.start] + "\0" * (end - start) + text[end - self.start :]
        return text

    @property
    def has_words(self) -> bool:
        return bool(_WORD.search(self.prose))

    def part(self, start: int, end: int | None = None) -> "Quote":
        return Quote(
            self.sentence, self.start + start, self.end if end is None else self.start + end
        )


class Finding(NamedTuple):
    """A definition of the symbol, or other entry, with this canonical name."""

    name: str
    definition: Definition
    group: Group = "symbols"


def quote_pieces(
    sentence: Sentence, pieces: Sequence[Span], origin: Origin, score: float, unit: str | None
) -> Definition:
    text = ""
    for start, end in pieces:
        piece = sentence.text[start:end]
        japanese = re.search(f"[{JAPANESE}]", text[-1:] + piece[:1])
        text += piece if japanese or not text else f" {piece}"
    found = round(score, 3), sentence.text, tuple(pieces), sentence.location
    return Definition(text, unit, None, origin, *found)


def quote_entry(
    words: Quote, origin: Origin, score: float, unit: Quote | None = None
) -> Definition | None:
    """A listed description, less its lead-in and unit. `unit` is the unit's own cell, if any."""
    lead_in = _LEAD_IN.match(words.text)
    whole = _without_tail(words.part(lead_in.end() if lead_in else 0))
    words, own_unit = split_unit(whole)
    if not words.text:
        return None
    beside = unbracketed(unit.text) if unit else ""
    stated = own_unit if not beside or is_formula(beside) else beside
    # Beside a unit of its own, the end of "price in hour $t$" only looks like one.
    if own_unit and stated != own_unit and whole.text.endswith(own_unit) and whole.maths:
        words = whole
    words, quantity = _split_value(words, stated)
    unit_text = quantity.unit if quantity and quantity.unit else stated
    entry = quote_pieces(words.sentence, [(words.start, words.end)], origin, score, unit_text)
    return replace(entry, value=quantity.value if quantity else None)


def _split_value(words: Quote, unit: str | None) -> tuple[Quote, Quantity | None]:
    """The words and the quantity of "gravity, 9.81 m/s²". Beside a unit, it may be a condition."""
    for gap in _ASIDE.finditer(words.prose, max(1, len(words.text) - 120)):
        quantity = aside_value(words.text[gap.start() :])
        before = words.part(0, gap.start())
        ends = quantity and quantity.rest.strip() in ("", ")", "）")
        if quantity and ends and not (unit and quantity.unit) and not before.text.endswith("$"):
            return before, quantity
    return words, None


def aside_value(text: str) -> Quantity | None:
    """The quantity of ", 1.4", " (9.81 m/s²)" or " = 2 m", straight after a name."""
    gap = _ASIDE.match(text)
    quantity = read_quantity(text[gap.end() :]) if gap else None
    if not gap or not quantity or gap["equals"] or gap["bare"]:
        return quantity
    # (2.3) is an equation's number, and (25 °C) a condition.
    return quantity if "." in quantity.value and (quantity.unit or "," in gap[0]) else None


def split_unit(words: Quote) -> tuple[Quote, str | None]:
    """The words and the unit of "area, m$^2$", "area (m²)" or "area [m²]"."""
    prose = words.prose
    for gap in _UNIT_AFTER.finditer(words.text, max(0, len(prose) - 120)):
        rest = words.text[gap.end() :]
        inside_maths = prose[gap.start()] == "\0"
        unit = unbracketed(rest)
        # Square brackets at the end of an entry hold a unit, even one that we do not know.
        square = rest != unit and "[" in rest[:8] and "]" not in unit
        lone_symbol = gap[0] == " " and rest == unit
        known = all(map(is_unit, unit.split(" or ")))
        if (
            not (inside_maths or lone_symbol)
            and unit
            and (known or (square and not is_formula(unit)))
        ):
            return _without_tail(words.part(0, gap.start())), unit
    return words, None


def unbracketed(unit: str) -> str:
    match = _BRACKETED.fullmatch(unit.strip())
    if not match or re.match(r"[^(]*\)", match[1] or ""):  # (kg m)/(s K) keeps its brackets.
        return unit.strip()
    return match[1] if match[1] is not None else f"${match[2].strip()}$".replace("$$", "")


def _without_tail(words: Quote) -> Quote:
    tail = _TAIL.search(words.prose)
    return words.part(0, tail.start()) if tail else words
