"""The numbers that tables set against symbols, whether or not they describe them."""

from collections.abc import Iterator

from glossator.document import Document, Sentence
from glossator.notation import is_unit
from glossator.notation.quantity import Quantity
from glossator.symbols.columns import cells_of, header_role, quantity_in, symbols_in_cell
from glossator.symbols.quotes import Quote, split_unit, unbracketed


def bare_values(document: Document) -> Iterator[tuple[str, Quantity | None, Sentence]]:
    """Each symbol with its value and row; with None, where it heads the numbers of many cases."""
    for block in document.blocks:
        rows = [cells_of(row) for row in document.sentences[block.start : block.end] if row.cells]
        if block.kind == "table" and rows:
            yield from _table(rows)


def _table(rows: list[list[Quote]]) -> Iterator[tuple[str, Quantity | None, Sentence]]:
    roles = list(map(header_role, rows[0]))
    for row in rows:
        name, unit = _named(row[0])
        numbers = [at for at, cell in enumerate(row) if quantity_in(cell)[0]]
        if name and len(numbers) > 1:
            yield name, None, row[0].sentence
        elif name and roles.count("value") == 1 and numbers == [roles.index("value")]:
            value, its_unit = quantity_in(row[numbers[0]])
            beside = (
                unbracketed(cell.text)
                for cell, role in zip(row, roles, strict=False)
                if role == "unit"
            )
            unit = its_unit or unit or next(filter(is_unit, beside), None)
            yield name, Quantity(value or "", unit, ""), row[0].sentence
    for at, cell in enumerate(rows[0]):
        name = _named(cell)[0]
        if name and sum(bool(quantity_in(row[at])[0]) for row in rows if at < len(row)) > 1:
            yield name, None, cell.sentence


def _named(cell: Quote) -> tuple[str | None, str | None]:
    """The symbol and the unit of "$g$" or "$g$ (m/s²)"."""
    symbol, unit = split_unit(cell)
    names = symbols_in_cell(symbol)
    return (names[0], unit) if len(names) == 1 else (None, None)
