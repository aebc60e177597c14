"""The table that `glossator read` prints."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from glossator.analysis import Analysis, Entry, Equation, Problem, Symbol
from glossator.notation import text_to_unicode, to_unicode
from glossator.writers.console import console_for, plain, printed, table
from glossator.writers.places import Places

_FIRST_PROBLEMS = 5
"""A thesis raises hundreds, which would push its symbols off the screen."""


def render(analysis: Analysis, to_screen: bool = False) -> str:
    return printed(console_for(to_screen), _parts(analysis))


def _parts(analysis: Analysis) -> Iterator[RenderableType]:
    places = Places(analysis.document)
    yield plain(text_to_unicode(analysis.title or analysis.source), "bold")
    if analysis.only != "problems":
        yield from _notation(analysis, places)
    if analysis.only != "symbols":
        yield from _problems(analysis, places)


def _problems(analysis: Analysis, places: Places) -> Iterator[RenderableType]:
    shown = analysis.problems if analysis.only else analysis.problems[:_FIRST_PROBLEMS]
    rows = [row for at, one in enumerate(shown, 1) for row in _problem_rows(at, one, places)]
    if rows:
        yield from ("", table(("", "Problem, and what is done about it", "Where"), rows))
    else:
        yield "\nNo problem was found."
    if len(shown) < len(analysis.problems):
        yield f"These are the first of {len(analysis.problems)}; --only problems lists them all."


def _problem_rows(number: int, problem: Problem, places: Places) -> Iterator[Sequence[str]]:
    yield str(number), text_to_unicode(problem.content), places.name(problem.location)
    if solution := problem.solution:
        yield "", f"→ {text_to_unicode(solution.sentence)}", places.name(solution.location)


def _notation(analysis: Analysis, places: Places) -> Iterator[RenderableType]:
    symbols = [row for symbol in analysis.symbols for row in _symbol_rows(symbol, places)]
    equations = [_equation_row(e, places) for e in analysis.equations if e.number or e.defines]
    undefined = [to_unicode(symbol.latex) for symbol in analysis.symbols if not symbol.definitions]
    if symbols:
        yield from ("", table(("Symbol", "Meaning", "Unit", "Where"), symbols))
    else:
        yield "\nNo symbol is defined." if undefined else "\nNo symbol was found."
    if equations:
        yield from ("", table(("Equation", "Defines", "Uses", "Where"), equations))
    yield from _listed("Subscripts", analysis.subscripts)
    yield from _listed("Superscripts", analysis.superscripts)
    yield from _listed("Abbreviations", analysis.abbreviations)
    if undefined:
        yield Text.assemble(("\nUsed but never defined: ", "bold"), plain(", ".join(undefined)))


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
        yield Text.assemble((f"\n{title}: ", "bold"), plain(line))
