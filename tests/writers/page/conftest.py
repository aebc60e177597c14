import pytest
from msgspec.structs import replace

from glossator.analysis import Analysis, Definition, Equation, Problem, Statement, Symbol
from glossator.notation import read_formula
from glossator.readers import read_document

PAPER = r"""
# Heat

The wall has a conductivity $k$ and a heat capacity $c_p$. It loses

$$q = -k \frac{dT}{dx} + c_p T^2 \tag{1}$$

where $T$ is the temperature. However, the wall cracks when it is cold. We insulate it.

So $k$ matters, as $z$ does.

# Reaction

Now $k$ is the rate constant. A large $k$ is a danger.

The yield is poor at high $T$.
"""
JAPANESE = """
# 熱伝導

壁の熱伝導率 $k$ は一定とする．しかし，壁が割れるという問題がある．そこで断熱材を用いる．

$$q = -k T$$
"""


def analysis_of(path, meanings, problems=()):
    """Meanings are (symbol, text, unit), and problems (content, words of the solution)."""
    document = read_document(path)

    def quote(words):
        sentence = next(one for one in document.sentences if words in one.text)
        start = sentence.text.index(words)
        return sentence.text, ((start, start + len(words)),), sentence.location

    def rows(name):
        own = [(text, unit) for symbol, text, unit in meanings if symbol == name]
        return tuple(Definition(text, unit, None, "prose", 0.9, *quote(text)) for text, unit in own)

    def problem(content, solution):
        sentence, pieces, location = quote(content)
        solved = Statement(*quote(solution)[::2])
        return Problem(content, sentence, pieces, None, 0.9, location, solved)

    uses = [(m, s.latex(m), read_formula(s.latex(m))) for s in document.sentences for m in s.maths]
    names = {name: maths.location for maths, _, one in uses[::-1] for name in one.symbols}
    return Analysis(
        source=document.source,
        title=document.title,
        language=document.language,
        warnings=(),
        symbols=tuple(Symbol(name, 1, rows(name), at) for name, at in names.items()),
        equations=tuple(
            Equation(maths.number, latex, one.left, one.symbols, maths.location)
            for maths, latex, one in uses
            if maths.display
        ),
        problems=tuple(problem(*one) for one in problems),
        document=document,
    )


@pytest.fixture
def analyse(tmp_path):
    def analyse(text, meanings=(), problems=(), **fields):
        (tmp_path / "wall.md").write_text(text, "utf-8")
        return replace(analysis_of(tmp_path / "wall.md", meanings, problems), **fields)

    return analyse


@pytest.fixture
def wall(analyse):
    meanings = [
        ("k", "conductivity", "W/(m K)"),
        ("k", "rate constant", "1/s"),
        ("c_{p}", "capacity", None),
        ("T", "temperature", "K"),
    ]
    return analyse(PAPER, meanings, [("the wall cracks when it is cold", "We insulate")])


@pytest.fixture
def japanese(analyse):
    return analyse(JAPANESE, [("k", "壁の熱伝導率", "W/(m K)")], [("壁が割れる", "断熱材")])
