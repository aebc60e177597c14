"""Stretches of a sentence, and definitions quoted from them."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from glossator.analysis import Definition, Origin
from glossator.document import JAPANESE, Maths, Sentence, Span
from glossator.notation import is_unit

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
    stated = (unbracketed(unit.text) if unit else "") or own_unit
    # Beside a unit of its own, the end of "price in hour $t$" only looks like one.
    if own_unit and stated != own_unit and whole.text.endswith(own_unit) and whole.maths:
        words = whole
    return quote_pieces(words.sentence, [(words.start, words.end)], origin, score, stated)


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
        if not inside_maths and not lone_symbol and unit and (square or is_unit(unit)):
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
