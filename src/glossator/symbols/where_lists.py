"""Definitions that their layout gives away: items after "where", and words inside maths."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from glossator.document import Document, Maths, Sentence
from glossator.notation import read_formula
from glossator.symbols.columns import symbols_in_cell
from glossator.symbols.quotes import Finding, Quote, quote_entry
from glossator.symbols.tables import SCORE, follows_where

_ITEM = re.compile(r"\0+(?:(?:, ?| and )\0+)*(?= ?[:：=–—-] ?[^\d\0 ])")
_WORDS_IN_MATHS = re.compile(
    r"\$+[^=:]+(?:=|:|\\equiv)(?:\s|\\[ ,;]|~|\\quad)*\\(?:text|mbox|textrm|hbox)\s*\{([^{}$]+)\}"
    r"(?:[\s.,;]|\\[ ,;]|\\text\{[ ,;.and]*\}|[(\[].*[)\]])*\$+"
)
_NO_NAME = re.compile(r"(?i)const(?:ant|\.)?|fixed|true|false|[^\W_]{1,3}")


def read_where_lists(document: Document) -> Iterator[Finding]:
    listing = False
    for block in document.blocks:
        listing = block.kind == "item" and (listing or follows_where(document, block))
        if listing:
            yield from _item(Quote.whole(document.sentences[block.start]))
    for sentence in document.sentences:
        for maths in sentence.maths:
            yield from _words_in_maths(sentence, maths)


def _item(line: Quote) -> Iterator[Finding]:
    names = _ITEM.match(line.prose)
    if names and (definition := quote_entry(line.part(names.end()), "prose", SCORE, None)):
        for name in symbols_in_cell(line.part(0, names.end())):
            yield Finding(name, definition)


def _words_in_maths(sentence: Sentence, maths: Maths) -> Iterator[Finding]:
    r"""`M = \mbox{number of cells}`"""
    match = _WORDS_IN_MATHS.fullmatch(sentence.text, *maths.span)
    definition = match and quote_entry(Quote(sentence, *match.span(1)), "prose", SCORE, None)
    if definition and not _NO_NAME.fullmatch(definition.text):
        for name in read_formula(sentence.latex(maths)).targets:
            yield Finding(name, replace(definition, location=maths.location))
