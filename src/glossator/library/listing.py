"""Hits and papers, for a terminal and as rows."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from glossator.library.results import Hit, Paper
from glossator.notation import text_to_unicode, to_unicode
from glossator.writers.console import console_for, plain, printed, table
from glossator.writers.sheets import Cell, Sheet

_LONGEST_QUOTE = 300
_HIT_HEADERS = "kind symbol latex text unit value score paper title place sentence solution path"


def hits_text(hits: Sequence[Hit]) -> str:
    parts = [part for hit in hits for part in ("", *_hit_parts(hit))]
    return printed(console_for(to_screen=True), parts[1:])


def hits_sheet(hits: Sequence[Hit]) -> Sheet:
    return Sheet("Hits", _HIT_HEADERS.split(), [_hit_row(hit) for hit in hits])


def papers_text(papers: Sequence[Paper]) -> str:
    rows = [
        (
            paper.name,
            text_to_unicode(paper.title or ""),
            *map(str, (paper.symbols, paper.problems, len(paper.warnings))),
        )
        for paper in papers
        if paper.symbols is not None
    ]
    headers = ("Paper", "Title", "Symbols", "Problems", "Warnings")
    parts: list[RenderableType] = [table(headers, rows)] if rows else []
    if failed := [(paper.name, _cause(paper)) for paper in papers if paper.failure]:
        parts += [""] * len(parts) + [table(("Failed", "Cause"), failed, last_style="")]
    return printed(console_for(to_screen=True), parts)


def papers_sheet(papers: Sequence[Paper]) -> Sheet:
    rows = [
        (
            p.name,
            p.path,
            p.title,
            p.language,
            p.symbols,
            p.problems,
            "\n".join(p.warnings),
            p.failure,
        )
        for p in papers
    ]
    return Sheet("Papers", Paper.__struct_fields__, rows)


def _cause(paper: Paper) -> str:
    return f"{paper.failure}{'' if paper.symbols is None else ' (an earlier reading is kept)'}"


def _hit_parts(hit: Hit) -> Iterator[RenderableType]:
    meaning = text_to_unicode(hit.text) + (f" = {text_to_unicode(hit.value)}" if hit.value else "")
    unit = f"  [{text_to_unicode(hit.unit).strip('[]')}]" if hit.unit else ""
    yield Text.assemble(
        plain(_name(hit) or "Problem:", "cyan"), "  ", plain(meaning + unit, "bold")
    )
    lines = [plain(f"“{_quote(hit.sentence, hit.text)}”")]
    if hit.solution:
        lines.append(plain(f"Solution: “{_quote(hit.solution.sentence, '')}”"))
    lines.append(plain(_where(hit), "dim"))
    yield from (Padding(line, (0, 0, 0, 4), expand=False) for line in lines)


def _where(hit: Hit) -> str:
    """A line of the main file is `folder/main.tex:41`, which an editor can open."""
    folder, _, main = hit.paper.rpartition("/")
    if hit.place.startswith((f"{main}:", f"{main},")):
        return f"{folder}/{hit.place}" if folder else hit.place
    return f"{hit.paper}, {hit.place}"


def _quote(sentence: str, about: str) -> str:
    """A long sentence is cut down to the part around what was found."""
    text = text_to_unicode(sentence)
    middle = text.find(text_to_unicode(about))
    start = max(0, min(middle - _LONGEST_QUOTE // 3, len(text) - _LONGEST_QUOTE))
    end = start + _LONGEST_QUOTE
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def _name(hit: Hit) -> str | None:
    return to_unicode(hit.symbol) if hit.symbol and hit.kind == "symbol" else hit.symbol


def _hit_row(hit: Hit) -> Sequence[Cell]:
    solution = hit.solution.sentence if hit.solution else None
    return (
        hit.kind, _name(hit), hit.symbol, hit.text, hit.unit, hit.value, hit.score,
        hit.paper, hit.title, hit.place, hit.sentence, solution, hit.path,
    )  # fmt: skip
