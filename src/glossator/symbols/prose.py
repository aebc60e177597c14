"""Definitions that the model finds in sentences, and in table cells that hold words and maths."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from glossator.analysis import Origin
from glossator.document import Document, Maths, Span
from glossator.models import answer_records
from glossator.models.symbol_model import Answer
from glossator.notation import is_unit, read_formula, to_unicode
from glossator.notation.units import is_formula
from glossator.records import Label, Record
from glossator.symbols.columns import cells_of, value_in
from glossator.symbols.quotes import Finding, Group, Quote, quote_pieces, unbracketed

_LONGEST_EXPRESSION, _LONGEST_LEFT_SIDE = 40, 10
# A bracket after a name may also hold another name, or a stray mark.
_NO_UNIT = re.compile(r"[A-Za-z]{4,}(?: [A-Za-z]{4,})+|[x⋅·×]")
_SCRIPT = re.compile(
    r"(?i)(?:(?P<super>superscripts?|上付きの?添え?字)|subscripts?|添え?字の?)(?:[\s\0,，、と“”‘’'\"]|and)*$"
)
_SURE = 0.7
"""What an expression or a table cell needs: the model has seen fewer of either."""


def prose_records(document: Document) -> list[Record]:
    """The sentences that the model would read, without labels."""
    return [_record(passage) for passage in _passages(document, ()) if not passage.sentence.cells]


def read_prose(
    document: Document, done: Collection[int | None], models: Sequence[Path]
) -> Iterator[Finding]:
    """`done` numbers the sentences that were already read as entries of a list."""
    passages = list(_passages(document, done))
    answers = answer_records(list(map(_record, passages)), models)
    for passage, own in zip(passages, answers, strict=True):
        least = _SURE if passage.sentence.cells else 0
        given = [
            (m, a)
            for m, a in zip(passage.maths, own, strict=True)
            if a.defined and a.score >= least
        ]
        # In "where $a$ is the speed. $$M = u/a$$" the words are a's, and not the equation's too.
        taken = {answer.pieces for maths, answer in given if not maths.display}
        for maths, answer in given:
            if not (maths.display and answer.pieces in taken):
                yield from _findings(passage, maths, answer)


def _passages(document: Document, done: Collection[int | None]) -> Iterator[Quote]:
    for block in document.blocks:
        for number in range(block.start, block.end):
            sentence = document.sentences[number]
            if number in done or not sentence.maths:
                continue
            cells = cells_of(sentence)
            # Names stand in a table's first row and first column.
            for quote in (cells if number == block.start else cells[:1]) or [Quote.whole(sentence)]:
                if quote.has_words and any(_names(quote, maths) for maths in quote.maths):
                    yield quote


def _record(passage: Quote) -> Record:
    spans = (_moved(maths.span, -passage.start) for maths in passage.maths)
    return Record(passage.text, tuple(map(Label, spans)))


def _names(passage: Quote, maths: Maths) -> tuple[str, ...]:
    """What a definition of this maths would be a definition of."""
    formula = read_formula(passage.sentence.latex(maths))
    if formula.targets:
        return formula.targets
    operator = formula.kind == "fragment" and re.match(
        r"\\(?!times|pm|sim|approx)[A-Za-z]", formula.left
    )
    named = formula.symbols and not formula.left[:1].isdigit()
    if formula.kind == "relation" and len(to_unicode(formula.left)) > _LONGEST_LEFT_SIDE:
        return ()
    return (
        (formula.left,) if (named or operator) and len(formula.left) <= _LONGEST_EXPRESSION else ()
    )


def _findings(passage: Quote, maths: Maths, answer: Answer) -> Iterator[Finding]:
    sentence = passage.sentence
    if answer.score < _SURE and not read_formula(sentence.latex(maths)).targets:
        return
    pieces = [_moved(piece, passage.start) for piece in answer.pieces]
    if not any(Quote(sentence, *piece).has_words for piece in pieces):
        return
    unit = unbracketed(passage.text[slice(*answer.unit)]) if answer.unit else None
    if unit and not is_unit(unit) and (is_formula(unit) or _NO_UNIT.fullmatch(unit)):
        unit = None
    origin: Origin = "table" if sentence.cells else "prose"
    definition = quote_pieces(sentence, pieces, origin, answer.score, unit or _unit_cell(passage))
    definition = replace(definition, location=maths.location, value=_value_cell(passage))
    group = _group(passage.part(0, maths.span[0] - passage.start))
    yield from (Finding(name, definition, group) for name in _names(passage, maths))


def _group(before: Quote) -> Group:
    """In "the subscripts $g$ and $l$ denote gas and liquid", neither is a symbol."""
    script = _SCRIPT.search(before.prose[-200:])
    return "symbols" if not script else "superscripts" if script["super"] else "subscripts"


def _cells_after(passage: Quote) -> list[Quote]:
    return [cell for cell in cells_of(passage.sentence) if passage.start == 0 and cell.start > 0]


def _unit_cell(passage: Quote) -> str | None:
    """One letter or a dash may be anything, unless it ends a row that has one value."""
    cells = [unbracketed(cell.text) for cell in _cells_after(passage)]
    last = len(cells) - 1 if _value_cell(passage) else None
    units = (text for at, text in enumerate(cells) if len(text) > 1 or at == last)
    return next(filter(is_unit, units), None)


def _value_cell(passage: Quote) -> str | None:
    values = list(filter(None, map(value_in, _cells_after(passage))))
    return values[0] if len(values) == 1 else None


def _moved(span: Span, by: int) -> Span:
    return span[0] + by, span[1] + by
