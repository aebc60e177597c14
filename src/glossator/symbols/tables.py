"""Tables of parameters, and "where" lists typed as tables."""

import re
from collections.abc import Iterator

from glossator.analysis import Origin
from glossator.document import Block, Document
from glossator.symbols.columns import (
    Role,
    cells_of,
    header_role,
    roles,
    symbols_in_cell,
    with_value,
)
from glossator.symbols.quotes import Finding, Quote, quote_entry
from glossator.symbols.shared_entries import for_each

SCORE = 0.95
"""Of what rules read from a table or a list. It is fixed, not calibrated."""

_OPENS_LIST = re.compile(
    r"(?i)(?:\b(?:where|with|in which|here)|ここ[でに]|ただし|但し|式中)[\s:,，、：]*$"
)
_LABELS = re.compile(
    r"(?i)(?:model|case|run|test|sample|specimen|scenario|method|experiment|group|option|step"
    r"|config(?:uration)?|mesh|grid|stream|point|class|type|label|id)s?(?: (?:no\.?|id|name|#))?"
    r"|no\.?|モデル|ケース|手法|試料|条件"
)
"""Headers over A, B or M1 where these are labels, not symbols."""
_NO_VALUES = re.compile(
    r"(?i)(?:page|eq(?:uation|n)?|section|ref(?:erence)?|source)s?\.?|ページ|式|文献"
)
_MOST_COLUMNS_WITHOUT_HEADER = 4


def read_tables(document: Document) -> Iterator[Finding]:
    for block in document.blocks:
        if block.kind == "table":
            yield from _table(document, block)


def follows_where(document: Document, block: Block) -> bool:
    return block.start > 0 and bool(
        _OPENS_LIST.search(document.sentences[block.start - 1].text[-30:])
    )


def _table(document: Document, block: Block) -> Iterator[Finding]:
    rows = list(map(cells_of, document.sentences[block.start : block.end]))
    header = rows[0] if any(map(header_role, rows[0])) or not _has_symbol(rows[0]) else []
    rows = rows[1:] if header else rows
    found = roles(rows)
    for at, cell in enumerate(header[: len(found)]):
        if header_role(cell) in ("unit", "symbol"):
            found[at] = header_role(cell) or "other"
        elif header_role(cell) == "value" and found[at] in ("unit", "other"):
            found[at] = "value"
        elif (found[at] == "symbol" and _LABELS.fullmatch(cell.text)) or (
            found[at] == "value" and _NO_VALUES.fullmatch(cell.text)
        ):
            found[at] = "other"
    origin: Origin = "prose" if follows_where(document, block) else "table"
    for symbol in (at for at, role in enumerate(found) if role == "symbol"):
        words = _words_column(found, header, symbol)
        if words is not None:
            yield from _findings(rows, found, symbol, words, origin)


def _has_symbol(row: list[Quote]) -> bool:
    return any(symbols_in_cell(cell) for cell in row[:2])


def _words_column(found: list[Role], header: list[Quote], symbol: int) -> int | None:
    """Words beside a symbol describe it if the header says so, or if there is no header."""
    for at in sorted(range(len(found)), key=lambda at: (abs(at - symbol), at < symbol)):
        between = found[min(at, symbol) + 1 : max(at, symbol)]
        if found[at] != "words" or "symbol" in between:
            continue
        if at < len(header) and header[at].text:
            if header_role(header[at]) == "words" and not _describes_another(found, at, symbol):
                return at
        elif len(found) <= _MOST_COLUMNS_WITHOUT_HEADER and min(at, symbol) == 0:
            return at
    return None


def _describes_another(found: list[Role], words: int, symbol: int) -> bool:
    """In "symbol, name, formula" the name is the first column's, not the formula's."""
    return words < symbol and found[:words].count("symbol") > found[:words].count("words")


def _findings(
    rows: list[list[Quote]], found: list[Role], symbol: int, words: int, origin: Origin
) -> Iterator[Finding]:
    after = range(min(symbol, words), len(found))
    unit = next((at for at in after if found[at] == "unit"), None)
    values = [at for at in after if found[at] == "value"]
    for row in rows:
        cells = dict(enumerate(row))
        if symbol in cells and words in cells and cells[words].has_words:
            definition = quote_entry(cells[words], origin, SCORE, cells.get(unit or -1))
            if definition:
                # Several columns of numbers are several cases, and none is the value.
                definition = with_value(
                    definition, cells.get(values[0]) if len(values) == 1 else None
                )
                for name, own in for_each(
                    symbols_in_cell(cells[symbol]), definition, row[0].sentence
                ):
                    # Capitals with no unit and no value name a thing, not a quantity.
                    if own.unit or own.value or not re.fullmatch("[A-Z]{3,}", name):
                        yield Finding(name, own)
