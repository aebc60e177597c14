import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from glossator.writers.page.marks import find_symbols
from glossator.writers.page.mathml import convert, to_mathml


def marked(latex, *known):
    found = find_symbols(convert(latex), latex, frozenset(known))
    return [(name, "".join(element.itertext())) for name, element in found]


@pytest.mark.parametrize(
    ("latex", "known", "expected"),
    [
        (r"\rho c_{\rm p} T_w^2", [], [(r"\rho", "ρ"), ("c_{p}", "cp"), ("T_{w}", "Tw2")]),
        (r"\Delta H = UA", ["UA"], [(r"\Delta H", "ΔH"), ("UA", "UA")]),
        (r"2 Re^n", [], [("Re", "Ren"), ("n", "n")]),
        (r"\frac{dp}{dz} = f/d", [], [("p", "p"), ("z", "z"), ("f", "f"), ("d", "d")]),
        (r"m = 3\,\mathrm{m}", [], [("m", "m")]),
        (r"T_i + i", [], [("T_{i}", "Ti"), ("i", "i")]),
        (r"\sum_{j=1}^N x_j", ["N"], [("N", "N"), ("x_{j}", "xj")]),
        (r"\dot{m}_{in} \overline{T}", [], [(r"\dot{m}_{in}", "m˙in"), (r"\bar{T}", "T‾")]),
        (r"\mathbf{T_a} + \textbf{E}", [], [(r"\mathbf{T}_{a}", "𝐓𝐚"), (r"\mathbf{E}", "𝐄")]),
        (r"q'' = e^{-E}", [], [(r"q^{\prime\prime}", "q″"), ("E", "E")]),
        (r"\begin{cases} a & b \end{cases}", [], [("a", "a"), ("b", "b")]),
    ],
)  # fmt: skip
def test_symbols_are_found_in_the_mathml(latex, known, expected):
    assert marked(latex, *known) == expected


@pytest.mark.parametrize(
    ("latex", "part"),
    [
        (r"\mathrm{d}x", '<mi mathvariant="normal">d</mi>'),
        (r"\mathcal{AB}", "ℬ"),
        (r"\sin x", "<mi>sin</mi><mspace"),
        (r"x = -1", '<mo form="prefix">−</mo>'),
        (r"a ≤ b", "<mo>≤</mo>"),
        (r"\text{a\_b}", "a_b"),
        (r"5% x", "<mi>x</mi>"),
        (r"\begin{aligned} a &= b \\ c &= d \end{aligned}", "</mtr><mtr>"),
        (r"x'^2", "<mn>2</mn>"),
    ],
)
def test_maths_is_set_as_tex_sets_it(latex, part):
    assert part in to_mathml(latex)


@pytest.mark.parametrize("latex", ["a_b_c <b>", r"\def\a{\a\a}\a", "{" * 5000 + "x" + "}" * 5000])
def test_what_cannot_be_set_is_shown_as_typed(latex):
    assert etree.fromstring(to_mathml(latex)).findtext("mtext") == latex


PIECES = [
    *"{}^_&'<>\"x1 \x00", r"\text{<script>x</script>}", r"\href{javascript:x}",
    r"\style{color:red}", r"\mathrm", r"\overline",
    r"\class{note}", r"\color{red}", r"\unicode{3c}", r"\unicode{D800}", r"\text{&#x3c;b&#x3e;}",
    r'\hspace{1" onclick="x}', r"\frac", r"\left(", r"\right)", r"\hat", r"\sum", r"\mathbf",
    r"\begin{matrix}", r"\end{matrix}", r"\\", r"\verb|<i>|", r"\operatorname{a}", r"\max",
]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_latex_gives_maths_and_nothing_else(latex):
    for element in etree.fromstring(to_mathml(latex).encode()).iter():
        assert element.tag.startswith("m")
        assert not {"href", "style", "onclick", "mathcolor"} & set(element.keys())
        assert element.get("class") != "note"
    assert all(name for name, _ in marked(latex))
