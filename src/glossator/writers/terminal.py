"""The table that `glossator read` prints."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from glossator.analysis import Analysis, Entry, Equation, Symbol
from glossator.notation import text_to_unicode, to_unicode
from glossator.writers.places import Places
from glossator.writers.safe import printable

_FILE_WIDTH = 120


def render(analysis: Analysis, to_screen: bool = False) -> str:
    """With `to_screen`, in the terminal's width and colours, where there is a terminal."""
    console = Console(force_terminal=None if to_screen else False)
    if not console.is_terminal:
        console.width = _FILE_WIDTH
    with console.capture() as captured:
        for part in _parts(analysis):
            console.print(part)
    return "".join(line.rstrip() + "\n" for line in captured.get().splitlines())


def _parts(analysis: Analysis) -> Iterator[RenderableType]:
    places = Places(analysis.document)
    symbols = [row for symbol in analysis.symbols for row in _symbol_rows(symbol, places)]
    equations = [_equation_row(e, places) for e in analysis.equations if e.number or e.defines]
    undefined = [to_unicode(symbol.latex) for symbol in analysis.symbols if not symbol.definitions]
    yield _text(text_to_unicode(analysis.title or analysis.source), "bold")
    if symbols:
        yield from ("", _table(("Symbol", "Meaning", "Unit", "Where"), symbols))
    else:
        yield "\nNo symbol is defined." if undefined else "\nNo symbol was found."
    if equations:
        yield from ("", _table(("Equation", "Defines", "Uses", "Where"), equations))
    yield from _listed("Subscripts", analysis.subscripts)
    yield from _listed("Superscripts", analysis.superscripts)
    yield from _listed("Abbreviations", analysis.abbreviations)
    if undefined:
        yield Text.assemble(("\nUsed but never defined: ", "bold"), _text(", ".join(undefined)))


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    columns = (Column(header, overflow="fold") for header in headers)
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for first, *middle, last in rows:
        table.add_row(_text(first, "cyan"), *map(_text, middle), _text(last, "dim"))
    return table


def _symbol_rows(symbol: Symbol, places: Places) -> Iterator[Sequence[str]]:
    for at, definition in enumerate(symbol.definitions):
        meaning = definition.text + (f" = {definition.value}" if definition.value else "")
        origin = "" if definition.origin == "prose" else f" ({definition.origin})"
        yield (
            "" if at else to_unicode(symbol.latex),
            text_to_unicode(meaning),
            text_to_unicode(definition.unit or ""),
            places.name(definition.location) + origin,
        )


def _equation_row(equation: Equation, places: Places) -> Sequence[str]:
    uses = ", ".join(to_unicode(name) for name in equation.symbols if name != equation.defines)
    number = f"({equation.number})" if equation.number else ""
    return number, to_unicode(equation.defines or ""), uses, places.name(equation.location)


def _listed(title: str, entries: Sequence[Entry]) -> Iterator[Text]:
    if entries:
        names = (one.name if title == "Abbreviations" else to_unicode(one.name) for one in entries)
        meanings = (text_to_unicode(one.definition.text) for one in entries)
        line = "; ".join(
            f"{name} = {meaning}" for name, meaning in zip(names, meanings, strict=True)
        )
        yield Text.assemble((f"\n{title}: ", "bold"), _text(line))


def _text(text: str, style: str = "") -> Text:
    """As `Text`, brackets in a paper are never taken for Rich's markup."""
    return Text(printable(text), style)
