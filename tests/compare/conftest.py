import pytest

from glossator.analysis import Definition, Symbol
from glossator.document import Location
from glossator.library.compare import compare
from glossator.notation.units import read_unit


def _symbol(latex, text, unit=None):
    normal, dimension = (read_unit(unit) if unit else None) or (None, None)
    place = Location("main.tex", line=7, sentence=0)
    sentence = f"Here {text} is meant."
    pieces = ((5, 5 + len(text)),)
    definition = Definition(
        text, unit, None, "prose", 0.9, sentence, pieces, place, normal, dimension
    )
    return Symbol(latex, 1, (definition,), place)


@pytest.fixture(scope="session")
def symbols_of():
    """Papers, each given as a list of (symbol, wording) or (symbol, wording, unit)."""
    return lambda papers: {name: [_symbol(*one) for one in rows] for name, rows in papers.items()}


@pytest.fixture(scope="session")
def compared(symbols_of):
    return lambda **papers: compare(symbols_of(papers))
