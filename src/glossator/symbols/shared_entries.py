"""Entries that hold several things: two symbols in one wording, or two meanings of one symbol."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from glossator.analysis import Definition
from glossator.document import Sentence, Span
from glossator.notation import is_unit
from glossator.symbols.quotes import Quote, quote_pieces, unbracketed

_RESPECTIVELY = re.compile(
    r"(?:respectively,? (?:the )?|それぞれ[，、]?)?(.+?)(?:,? \(?resp(?:ectively|\.)?\)?)?"
)
_AND = re.compile(r",? and (?:the )?|, (?:the )?|および|及び|と|[，、]")
_PREPOSITION = re.compile(r" (?:of|at|in|for|on|from|to)(?: the)? ")
_TAIL = re.compile(r" (?:(?:of|in|for|on) the|at) |の")
_PLURAL = re.compile(r"\w+[^sui\W]s|radii")
_MODIFIER = re.compile(
    r"(?i).*\b(?:(?:in|out)let|inner|outer|upper|lower|hot|cold|m(?:ax|in)imum|liquid|vapou?r|gas"
    r"|solid|\w{2,}(?:al|ic|ar))"
)
_QUANTITY = re.compile(
    r"(?i).*(?:ity|ure|th|ght|[ae]nce|ss|py|gy|ncy|ius|meter|area|volume|time|speed|rate|number)"
)

Pieces = list[Span]


def for_each(
    names: Sequence[str], entry: Definition, sentence: Sentence
) -> list[tuple[str, Definition]]:
    """Each name with its own part of the entry; or with the whole, where that is not plain."""
    words = Quote(sentence, *entry.pieces[0])
    units = _units(entry.unit)
    if len(names) == 1:
        meanings = _parts(words, re.compile(", "))
        if len(units) > 1 and len(units) == len(meanings):
            pairs = zip(meanings, units, strict=True)
            return [(names[0], _own(entry, sentence, [one[1:]], unit)) for one, unit in pairs]
        return [(names[0], entry)]
    shares = _shares(words, len(names)) or [list(entry.pieces)] * len(names)
    own_units = units if len(units) == len(names) else [entry.unit] * len(names)
    return [
        (name, _own(entry, sentence, pieces, unit))
        for name, pieces, unit in zip(names, shares, own_units, strict=True)
    ]


def _own(entry: Definition, sentence: Sentence, pieces: Pieces, unit: str | None) -> Definition:
    """The entry's value goes only to parts that keep its wording."""
    own = quote_pieces(sentence, pieces, entry.origin, entry.score, unit)
    return replace(own, value=entry.value if own.pieces == entry.pieces else None)


def _units(unit: str | None) -> list[str | None]:
    """A list such as "m, kg" has a unit for each."""
    parts = re.split(r"(?<!\\), ", unit or "")
    listed = (
        len(parts) > 1 and any(map(is_unit, parts)) and all(p.count("$") % 2 == 0 for p in parts)
    )
    return [unbracketed(part) for part in parts] if listed else [unit]


def _parts(words: Quote, gap: re.Pattern[str]) -> list[Quote]:
    edges = [0, *(at for one in gap.finditer(words.prose) for at in one.span()), len(words.text)]
    return [words.part(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _shares(entry: Quote, count: int) -> list[Pieces] | None:
    """In "number of | stator and rotor | slots", what comes before and after is everyone's."""
    listed = _RESPECTIVELY.fullmatch(entry.prose)
    if not listed:
        return None
    parts = _parts(entry.part(*listed.span(1)), _AND)
    if len(parts) != count or not all(part.text for part in parts):
        return None
    first, last = parts[0], parts[-1]
    leads = list(_PREPOSITION.finditer(first.prose))
    # Without "respectively", "constants of heat and mass transfer" may be all of them alike.
    if listed[1] == entry.prose and (leads or not re.search(" and |および|及び", entry.prose)):
        return None
    if all(_PREPOSITION.search(part.prose) or "の" in part.text for part in parts):
        return [[part[1:]] for part in parts]
    lead = [(first.start, first.start + leads[-1].end() - 1)] if leads else []
    parts[0] = first.part(leads[-1].end()) if leads else first
    end = _end_of_own(parts[:-1], last)
    if end is None:
        return None
    tail = last.part(end + (last.text[end : end + 1] == " "))
    shared = [tail[1:]] if tail.text else []
    shares = [[*lead, part[1:], *shared] for part in parts[:-1]] + [[*lead, last[1:]]]
    shares[0] = [first[1:], *shared]
    return shares


def _end_of_own(others: list[Quote], last: Quote) -> int | None:
    """Where the last part stops being its own: after "rotor", in "stator and rotor slots"."""
    tail = _TAIL.search(last.prose)
    name = last.prose[: tail.start() if tail else None]
    words, length = name.split(" "), len(others[-1].prose.split(" "))
    if not name.isascii():  # Japanese has no spaces to count words by.
        return len(name) if tail or len(name) <= len(others[-1].text) else None
    modifiers = all(_MODIFIER.fullmatch(one.text) for one in others)
    if len(words) > length and (modifiers or _PLURAL.fullmatch(words[-1])):
        return len(" ".join(words[:length]))
    quantities = all(_QUANTITY.fullmatch(one.text) for one in others)
    return len(name) if quantities or len(words) == length == 1 else None
