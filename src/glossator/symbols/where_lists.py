"""Definitions that their layout gives away: items after "where", and words inside maths."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from glossator.document import Document, Maths, Sentence
from glossator.notation import read_formula
from glossator.notation.units import is_formula
from glossator.symbols.columns import symbols_in_cell
from glossator.symbols.quotes import Finding, Quote, quote_entry
from glossator.symbols.shared_entries import for_each
from glossator.symbols.tables import SCORE, follows_where

_ITEM = re.compile(
    r"\0+(?:(?:, ?| and )\0+)*(?= ?[:：=–—-] ?[^\d\0 ])|[^\s\0]{1,8}(?= ?[:：=] ?[^\d\0 ])"
)
_BEFORE_FIRST_LINE = re.compile(r"(?:\bwhere|ここ[でに]|ただし)[\s:,，、：]*(?=\0)")
_TEXT = r"\\(?:text|mbox|textrm|hbox)\s*\{([^{}$]+)\}"
# After the words may come a unit or an index, but no argument and no more arithmetic.
_WORDS_IN_MATHS = re.compile(
    r"\$+(?P<name>[^=:]+?)(?:(?:=|:|\\equiv)(?:\s|\\[ ,;]|~|\\quad)*|(?=\\\w+\{ ?[=:]))"
    + _TEXT
    + r"(?!\s*(?:[-+*/^_(]|\\(?:left\(|times|cdot)))"
)
_DANGLING = re.compile(r"(?: (?:in|at|of|for|on|to|from|the))* *$")
_UNIT_IN_MATHS = re.compile(r"\[(.*?[^\d\s].*?)\](?:[\s.,;]|and)*\$+$")
_NO_NAME = re.compile(r"(?i)const(?:ant|\.)?|fixed|true|false|[^\W_]{1,3}")


def read_where_lists(document: Document) -> Iterator[Finding]:
    listing = False
    for block in document.blocks:
        line = Quote.whole(document.sentences[block.start])
        listing = listing or follows_where(document, block)
        # Lines under "where" are a list too, for as long as each is an entry.
        lone = block.kind == "paragraph" and block.end == block.start + 1
        listing = listing and (block.kind == "item" or (lone and _is_one_entry(line)))
        if listing:
            yield from _item(line)
        elif block.kind == "paragraph":
            last = Quote.whole(document.sentences[block.end - 1])
            opening = _BEFORE_FIRST_LINE.search(last.prose)
            if opening and (listing := _is_one_entry(last.part(opening.end()))):
                yield from _item(last.part(opening.end()))
    for sentence in document.sentences:
        for maths in sentence.maths:
            yield from _words_in_maths(sentence, maths)


def _is_one_entry(line: Quote) -> bool:
    """A name, a colon and a few words, and no further symbol outside the unit."""
    names = _ITEM.match(line.prose)
    if not names or not re.match(" ?[:：]", line.prose[names.end() :]):
        return False
    entry = quote_entry(line.part(names.end()), "prose", SCORE)
    return entry is not None and not re.search("[$:：,，、;；]", entry.text)


def _item(line: Quote) -> Iterator[Finding]:
    names = _ITEM.match(line.prose)
    if names and (definition := quote_entry(line.part(names.end()), "prose", SCORE)):
        symbols = symbols_in_cell(line.part(0, names.end()))
        yield from (Finding(*own) for own in for_each(symbols, definition, line.sentence))


def _words_in_maths(sentence: Sentence, maths: Maths) -> Iterator[Finding]:
    r"""`M = \mbox{number of cells}`"""
    match = _WORDS_IN_MATHS.match(sentence.text, *maths.span)
    if not match:
        return
    words = Quote(sentence, match.start(2), match.start(2) + len(_DANGLING.sub("", match[2])))
    definition = quote_entry(words, "prose", SCORE)
    if definition and not _NO_NAME.fullmatch(definition.text):
        rest = sentence.text[match.end() : maths.span[1]]
        unit = definition.unit or _unit_in(rest)
        for name in read_formula(match["name"]).targets:
            yield Finding(name, replace(definition, unit=unit, location=maths.location))


def _unit_in(rest: str) -> str | None:
    """The square brackets that end the maths, whether typed as maths or as text."""
    rest = re.sub(_TEXT, lambda text: text[1] if re.search(r"[\[\]]", text[1]) else text[0], rest)
    found = _UNIT_IN_MATHS.search(re.sub(r"\\(?:left|right)\b", "", rest))
    if not found:
        return None
    unit = found[1].strip()
    unit = f"${unit}$" if re.search(r"[\\^_]", unit) else unit
    return None if is_formula(unit) else unit
