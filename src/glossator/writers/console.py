"""Tables for a terminal, in which a paper's text is never markup."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from glossator.writers.safe import printable

_FILE_WIDTH = 120


def console_for(to_screen: bool) -> Console:
    """With `to_screen`, in the terminal's width and colours, where there is a terminal."""
    console = Console(force_terminal=None if to_screen else False)
    if not console.is_terminal:
        console.width = _FILE_WIDTH
    return console


def printed(console: Console, parts: Iterable[RenderableType]) -> str:
    with console.capture() as captured:
        for part in parts:
            console.print(part)
    return "".join(line.rstrip() + "\n" for line in captured.get().splitlines())


def table(headers: Sequence[str], rows: Iterable[Sequence[str]], last_style: str = "dim") -> Table:
    columns = (Column(plain(header), overflow="fold") for header in headers)
    made = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for first, *middle, last in rows:
        made.add_row(plain(first, "cyan"), *map(plain, middle), plain(last, last_style))
    return made


def plain(text: str, style: str = "") -> Text:
    """As `Text`, brackets in a paper are never taken for Rich's markup."""
    return Text(printable(text), style)
