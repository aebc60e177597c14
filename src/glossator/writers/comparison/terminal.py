"""The tables that `glossator compare` prints."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from glossator.comparison import Clash, Comparison, Quantity, Use
from glossator.notation import text_to_unicode, to_unicode
from glossator.writers.comparison import cells
from glossator.writers.console import console_for, plain, printed, table

_NAME_WIDTH, _COLUMN_WIDTH = 24, 18
# What a short table holds.
_ROWS, _CLASHES, _LINES, _PAPERS = 150, 15, 6, 12

_Rows = Iterator[Sequence[str]]


def render(
    comparison: Comparison, to_screen: bool = False, quotes: bool = False, short: bool = False
) -> str:
    """With `short`, a large comparison is cut down to what the most papers share."""
    console = console_for(to_screen)
    columns = (console.width - _NAME_WIDTH) // _COLUMN_WIDTH
    return printed(console, _Tables(comparison, short).parts(columns, quotes))


class _Tables:
    def __init__(self, comparison: Comparison, short: bool) -> None:
        self._comparison = comparison
        self._short = short and len(comparison.quantities) > _ROWS
        self._numbers = {paper: number for number, paper in enumerate(comparison.papers, 1)}
        self._clashing = {clash.latex for clash in comparison.clashes}
        self._cited: set[str] = set()

    def parts(self, columns: int, quotes: bool) -> Iterator[RenderableType]:
        whole = self._comparison
        rows = _most_shared(whole.quantities) if self._short else whole.quantities
        clashes = whole.clashes[: _CLASHES if self._short else None]
        yield plain(cells.summary(whole), "bold")
        if rows:
            yield from ("", self._quantities(rows, columns, quotes))
        if clashes:
            yield from ("", plain(f"(!) {cells.CLASHES}", "bold"))
            meanings = [row for clash in clashes for row in self._meanings(clash)]
            yield table(("Symbol", "Meaning", "Papers"), meanings)
        if self._cited:
            cited = [paper for paper in whole.papers if paper in self._cited]
            names = [(str(self._numbers[paper]), paper) for paper in cited]
            yield from ("", table(("No.", "Paper"), names))
        if self._short:
            yield ""
            yield plain(
                f"Shown: {len(rows):,} of {len(whole.quantities):,} quantities and {len(clashes)}"
                f" of {len(whole.clashes):,} clashing symbols. Use --all, --find or -o table.html."
            )

    def _quantities(self, rows: Sequence[Quantity], columns: int, quotes: bool) -> RenderableType:
        if quotes:
            headers = ("Quantity", "Symbol", "Wording", "Paper", "Where")
            return table(headers, [line for row in rows for line in self._quotes(row)])
        if len(self._numbers) <= columns:
            return table(("Quantity", *self._numbers), map(self._grid_row, rows), "")
        lines = [line for row in rows for line in self._notations(row)]
        return table(("Quantity", "Symbol", "Papers"), lines)

    def _grid_row(self, quantity: Quantity) -> Sequence[str]:
        uses = cells.by_paper(quantity)
        found = ("; ".join(map(self._notation, uses.get(paper, ()))) for paper in self._numbers)
        return text_to_unicode(quantity.name), *found

    def _notations(self, quantity: Quantity) -> _Rows:
        """A line for each symbol and unit, so the width does not grow with the papers."""
        notations = [
            (self._notation(uses[0]), [use.paper for use in uses])
            for uses in cells.by_notation(quantity)
        ]
        return self._lines(text_to_unicode(quantity.name), notations)

    def _quotes(self, quantity: Quantity) -> _Rows:
        for at, use in enumerate(quantity.uses):
            yield (
                "" if at else text_to_unicode(quantity.name),
                self._notation(use),
                text_to_unicode(use.definition.text),
                use.paper,
                str(use.definition.location),
            )

    def _meanings(self, clash: Clash) -> _Rows:
        meanings = [(text_to_unicode(name), papers) for name, papers in cells.meanings(clash)]
        return self._lines(to_unicode(clash.latex), meanings)

    def _lines(self, title: str, entries: Sequence[tuple[str, Sequence[str]]]) -> _Rows:
        cut = self._short and len(entries) > _LINES + 1
        for at, (text, papers) in enumerate(entries[: _LINES if cut else None]):
            yield "" if at else title, text, self._cite(papers)
        if cut:
            yield "", f"and {len(entries) - _LINES:,} more", ""

    def _notation(self, use: Use) -> str:
        return cells.with_unit(to_unicode(use.latex), use) + " (!)" * (use.latex in self._clashing)

    def _cite(self, papers: Sequence[str]) -> str:
        shown = sorted(papers, key=self._numbers.__getitem__)[: _PAPERS if self._short else None]
        self._cited.update(shown)
        more = f" and {len(papers) - len(shown):,} more" if len(shown) < len(papers) else ""
        return ", ".join(str(self._numbers[paper]) for paper in shown) + more


def _most_shared(rows: Sequence[Quantity]) -> list[Quantity]:
    """In their own order."""
    ranked = sorted(range(len(rows)), key=lambda at: -len(rows[at].papers))[:_ROWS]
    shared = [at for at in ranked if len(rows[at].papers) > 1]
    return [rows[at] for at in sorted(shared or ranked)]
