"""One entry applied to the rows of a symbol."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from glossator.analysis import Analysis, Correction, Definition, Equation, Symbol
from glossator.corrections.anchors import REWORDED, NoMatch, closest, likeness, pieces_of, tokens
from glossator.document import Maths, Sentence
from glossator.notation import read_formula
from glossator.notation.units import read_unit
from glossator.symbols.composed import with_composed
from glossator.symbols.meanings import resemble, words_of

_Uses = list[tuple[Sentence, Maths]]


def correct_symbol(analysis: Analysis, name: str, entry: Correction) -> Analysis:
    old = next((symbol for symbol in analysis.symbols if symbol.latex == name), None)
    if old and entry.reject and not entry.was:
        return replace(
            analysis,
            symbols=tuple(symbol for symbol in analysis.symbols if symbol is not old),
            equations=tuple(_without(name, equation) for equation in analysis.equations),
        )
    uses = _uses_of(name, analysis.document.sentences)
    if old:
        new = replace(old, definitions=_rows(old, entry, uses, analysis))
        return replace(analysis, symbols=tuple(new if s is old else s for s in analysis.symbols))
    if not uses or entry.reject:
        raise NoMatch("the paper has no such symbol")
    # The paper has these letters, but they were read as a product, or as needing no definition.
    new = Symbol(name, len(uses), (), uses[0][1].location)
    new = replace(new, definitions=_rows(new, entry, uses, analysis))
    return replace(analysis, symbols=(*analysis.symbols, new))


def recomposed(analysis: Analysis) -> Analysis:
    """`T_{in}` follows a correction of `T`."""
    composed = {
        s.latex for s in analysis.symbols if [r.origin for r in s.definitions] == ["composed"]
    }
    blank = [replace(s, definitions=()) if s.latex in composed else s for s in analysis.symbols]
    anew = with_composed(blank, analysis.subscripts)
    pairs = zip(analysis.symbols, anew, strict=True)
    return replace(analysis, symbols=tuple(b if a.latex in composed else a for a, b in pairs))


def _uses_of(name: str, sentences: Iterable[Sentence]) -> _Uses:
    known = frozenset([name])
    return [
        (sentence, maths)
        for sentence in sentences
        for maths in sentence.maths
        if (formula := read_formula(sentence.latex(maths), known)).left == name
        or name in formula.symbols
    ]


def _without(name: str, equation: Equation) -> Equation:
    symbols = tuple(other for other in equation.symbols if other != name)
    defines = None if equation.defines == name else equation.defines
    return replace(equation, symbols=symbols, defines=defines)


def _rows(
    symbol: Symbol, entry: Correction, uses: _Uses, analysis: Analysis
) -> tuple[Definition, ...]:
    rows = symbol.definitions
    meant = _meant(rows, entry)
    if not meant and (entry.was or not entry.text):
        now = "; ".join(f'"{row.text}"' for row in rows) or "no meaning"
        raise NoMatch(f"the paper now gives {now}")
    if entry.reject:
        return tuple(row for row in rows if row not in meant)
    if meant:
        changed = _changed(meant[0], entry, uses)
        return tuple(changed if r is meant[0] else r for r in rows if r not in meant[1:])
    first = analysis.document.sentences[symbol.location.sentence or 0]
    blank = Definition("", None, None, "correction", 1.0, first.text, (), symbol.location)
    earlier = [row for row in rows if row.origin == "correction"]
    return (*earlier, _changed(blank, entry, uses), *(r for r in rows if r not in earlier))


def _meant(rows: Sequence[Definition], entry: Correction) -> list[Definition]:
    """The rows that an entry is about."""
    if not entry.was and not entry.text:
        return list(rows[:1])
    found = _saying(entry.was, rows) or _saying(entry.text, rows)
    if not entry.sentence:
        return found
    anchored = [row for row in rows if likeness(row.sentence, entry.sentence) >= REWORDED]
    if found or entry.reject or not entry.was:
        # A rejection never follows other words: they may be the right ones at last.
        return [row for row in found if row in anchored] or found
    return [row for row in anchored if resemble(row.text, entry.was)][:1]


def _saying(text: str | None, rows: Sequence[Definition]) -> list[Definition]:
    """The same words; or else the same but for their order, endings and articles."""
    if not text:
        return []
    same = [row for row in rows if tokens(row.text) == tokens(text)]
    return same or [row for row in rows if words_of(row.text) == words_of(text)]


def _changed(row: Definition, entry: Correction, uses: _Uses) -> Definition:
    row = replace(row, origin="correction", score=1.0)
    if entry.value is not None:
        row = replace(row, value=entry.value or None)
    if entry.unit is not None:
        unit = read_unit(entry.unit) if entry.unit else None
        normal, dimension = (unit.normal, unit.dimension) if unit else (None, None)
        row = replace(row, unit=entry.unit or None, normal_unit=normal, dimension=dimension)
    if entry.text and entry.text != row.text:
        row = _quoted(replace(row, text=entry.text), entry.sentence, uses)
    return row


def _quoted(row: Definition, anchor: str | None, uses: _Uses) -> Definition:
    """The row with its text found in the entry's sentence, or else in its own."""
    anchored = closest(anchor, uses, lambda use: use[0].text) if anchor else None
    own = [use for use in uses if use[0].text == row.sentence]
    for sentence, maths in [anchored, *own] if anchored else own:
        if pieces := pieces_of(row.text, sentence.text, maths.span[0]):
            return replace(row, sentence=sentence.text, pieces=pieces, location=maths.location)
    if anchored:
        row = replace(row, sentence=anchored[0].text, location=anchored[1].location)
    return replace(row, pieces=pieces_of(row.text, row.sentence))
