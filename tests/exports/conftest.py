import pytest
from msgspec.structs import replace

from glossator.analysis import Analysis, Definition, Entry, Equation, Problem, Statement, Symbol
from glossator.document import Block, Document, Location, Maths, Sentence, find_maths

TEXTS = (
    "Here $c_p$ is the heat capacity (J/(kg K)).",
    r"ここで$\rho$は密度である．",
    r"$$Q = \rho c_p$$",
    "The wall fouls quickly.",
    "So we scrape it.",
)


def place(number):
    return Location("tank.tex", line=10 + number, sentence=number)


def quoted(text, number, unit=None, value=None, origin="prose"):
    start = TEXTS[number].index(text)
    pieces = ((start, start + len(text)),)
    return Definition(text, unit, value, origin, 0.9, TEXTS[number], pieces, place(number))


@pytest.fixture(scope="session")
def analysis():
    sentences = tuple(
        Sentence(text, place(n), tuple(Maths(span, place(n), n == 2) for span in find_maths(text)))
        for n, text in enumerate(TEXTS)
    )
    heat = quoted("heat capacity", 0, "J/(kg K)"), quoted("capacity", 0, origin="nomenclature")
    solution = Statement(TEXTS[4], place(4))
    return Analysis(
        source="tank.tex",
        title="A tank",
        language="en",
        warnings=(),
        symbols=(
            Symbol("c_{p}", 2, heat, place(0)),
            Symbol(r"\rho", 2, (quoted("密度", 1, "kg/m$^3$", "-9.8"),), place(1)),
            Symbol("Q", 1, (), place(2)),
        ),
        subscripts=(Entry("w", quoted("wall", 3)),),
        equations=(Equation("1", r"Q = \rho c_p", "Q", ("Q", r"\rho", "c_{p}"), place(2)),),
        problems=(Problem("wall fouls", TEXTS[3], ((4, 14),), None, 0.8, place(3), solution),),
        document=Document("tank.tex", "A tank", "en", sentences, (Block("paragraph", 0, 5),)),
    )


@pytest.fixture(scope="session")
def saying(analysis):
    """An analysis with a symbol for each text, which is its name, meaning, unit and value."""

    def saying(*texts):
        row = analysis.symbols[0].definitions[0]
        symbols = tuple(
            Symbol(text, 1, (replace(row, text=text, unit=text, value=text),), place(0))
            for text in texts
        )
        problem = replace(analysis.problems[0], content=texts[0])
        return replace(analysis, title=texts[0], symbols=symbols, problems=(problem,))

    return saying


@pytest.fixture
def saved(analysis, tmp_path):
    path = tmp_path / "tank 槽.json"
    path.write_text(analysis.to_json(), "utf-8")
    return path
