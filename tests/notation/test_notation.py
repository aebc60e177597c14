import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.notation import canonical, is_unit, read_formula, to_unicode

SPELLINGS = {
    "c_{p}": [
        "c_p",
        r"c_{\rm p}",
        r"c_\text{p}",
        r"{c}_{\mathrm{p}}",
        "cₚ",
        r"\mathrm{c_p}",
        "𝑐_𝑝",
    ],
    r"\dot{m}_{in}": [r"\dot m_{in}", r"\dot{m_{in}}", "ṁ_{in}"],
    "T_{w}^{*}": ["T^*_w", r"T_w^{\ast}"],
    r"q^{\prime\prime}": ["q''", r"q^{\prime \prime}", "q″"],
    r"\hat{\mathbf{n}}": [r"\mathbf{\hat n}", r"\hat{\bm n}", r"\widehat{\bf n}"],
    r"\boldsymbol{\tau}": [r"\bm\tau", r"\boldsymbol{τ}"],
    r"\Delta H": [r"\Delta{H}", "ΔH", r"\Delta\,H"],
    "Re_{D}": [r"\mathrm{Re}_D", r"\text{Re}_{D}", "Re_D"],
    "T_{max}": [r"T_{\max}", r"T_\mathrm{max}"],
}


@pytest.mark.parametrize(("name", "spellings"), SPELLINGS.items())
def test_spellings_of_one_symbol_share_a_name(name, spellings):
    assert {canonical(spelling) for spelling in spellings} == {name}
    assert {read_formula(spelling).targets for spelling in spellings} == {(name,)}


def test_bold_dots_bars_and_hats_make_different_symbols():
    forms = ["u", r"\mathbf u", r"\dot u", r"\bar u", r"\hat u", r"\mathcal U", "U"]
    assert len(set(map(canonical, forms))) == len(forms)


@pytest.mark.parametrize(
    ("latex", "symbols"),
    [
        ("mgh", ["m", "g", "h"]),
        ("Da", ["Da"]),
        ("2 Error_i + x", ["Error_{i}", "x"]),
        ("t^{1/3}", ["t"]),
        (r"Nu = 0.023 Re^{0.8} Pr^n", ["Nu", "Re", "Pr", "n"]),
        (r"-\Delta H k V", [r"\Delta H", "k", "V"]),
        (r"\frac{dT}{dt} = \frac{\mathrm{d}Q}{\mathrm{d}x}", ["T", "t", "Q", "x"]),
        (r"k_0 e^{-E/RT}", ["k_{0}", "E", "R", "T"]),
        (r"\sum_{i=1}^N x_i^2 + p^{sat}", ["x_{i}", "p^{sat}"]),
        (r"g = 9.81\,\mathrm{m/s^2}", ["g"]),
        (r"y = \sin\theta \quad \text{for all} \quad z", ["y", r"\theta", "z"]),
        (r"y = max(a, b)", ["y", "a", "b"]),
        (r"COP = Q / W", ["COP", "Q", "W"]),
    ],
)
def test_symbols_of_a_formula(latex, symbols):
    assert list(read_formula(latex).symbols) == symbols


def test_a_name_that_the_paper_defines_is_one_symbol():
    assert read_formula("Q = UA x", frozenset({"UA"})).symbols == ("Q", "UA", "x")


@pytest.mark.parametrize(
    ("latex", "kind", "targets"),
    [
        ("f(x, y)", "symbol", ("f",)),
        (r"x_1, \ldots, x_n", "list", ("x_{1}", "x_{n}")),
        ("P = nRT/V", "assignment", ("P",)),
        ("T = 300", "setting", ("T",)),
        (r"x \in X", "bound", ("x",)),
        ("0 < x < 1", "bound", ("x",)),
        ("PV = nRT", "relation", ()),
        (r"\rho c_p", "expression", ()),
        (r"3 \times 10^{-4}", "number", ()),
        (r"\mathrm{kg\,m^{-3}}", "unit", ()),
        ("_2", "fragment", ()),
    ],
)
def test_kind_and_target(latex, kind, targets):
    assert read_formula(latex)[:2] == (kind, targets)


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\dot{m}_{in}", "ṁᵢₙ"),
        ("T_w", "T_w"),
        (r"\frac{a+b}{\rho^2}", "(a+b)/ρ²"),
        (r"\mathbb R", "ℝ"),
    ],
)
def test_unicode(latex, shown):
    assert to_unicode(latex) == shown


def test_units_are_told_from_words():
    assert all(map(is_unit, ["kg/m$^3$", "W m⁻² K⁻¹", "-", "W/mK", "J/(kg K)", "°C", "1/s"]))
    assert not any(map(is_unit, ["gas", "see [1]", "inlet", "", "CFD", "at the wall"]))


PIECES = [
    *"xT_^{}'(),=12 é\\",
    r"\dot",
    r"\mathbf",
    r"\rm ",
    r"\text",
    r"\frac",
    r"\alpha ",
    "ₚ",
    "Re",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=30))
def test_any_text_is_read_without_an_error(latex):
    assert all(read_formula(latex).symbols)
    assert "\n" not in to_unicode(latex)


@given(
    st.sampled_from(["x", r"\alpha", r"\mathrm{Re}", r"\bm{u}"]),
    st.sampled_from(["{%s}", r"\dot{%s}", r"\overline{%s}"]),
    st.permutations(["_{i,j}", r"^{\rm sat}", "'"]),
    st.integers(0, 3),
)
def test_a_canonical_name_is_its_own_canonical_name(base, accent, scripts, count):
    name = canonical(accent % base + "".join(scripts[:count]))
    assert canonical(name) == name


def test_deep_nesting_does_not_overflow():
    assert read_formula(r"\dot{" * 5000 + "x" + "}" * 5000 + "= y").symbols[-1] == "y"
