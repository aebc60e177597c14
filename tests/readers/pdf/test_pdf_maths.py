import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glossator.notation import canonical, read_formula


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("{i T}{i_ w} and {g ρ}", r"$T_{w}$ and $\rho$"),
        ("{i P} = {i nRT}/{i V} here", "$P = nRT/V$ here"),
        ("{i T}, {i p} and {i Re}", "$T$, $p$ and $Re$"),
        ("the pressure ({i p}) of {i f}({i x})", "the pressure ($p$) of $f(x)$"),
        ("{i T} = 300 K at once", "$T = 300$ K at once"),
        ("{i T} (K) and the {i x}-axis", "$T$ (K) and the $x$-axis"),
        ("{g Δ}{i H}{r_ vap} only", r"$\Delta H_{\mathrm{vap}}$ only"),
        ("U{r_ mf} and {b u} too", r"$U_{\mathrm{mf}}$ and $\mathbf{u}$ too"),
        ("{i q}{g^ ′′} and {i D}* too", r"$q^{\prime\prime}$ and $D^{*}$ too"),
        ("{g β}’ and ‘{i x}’ in {b (B–F)}", r"$\beta^{\prime}$ and ‘$x$’ in (B–F)"),
        ("it {i in situ}, {i e.g.} in {i E. coli} cells", "it in situ, e.g. in E. coli cells"),
        ("{i a rather odd} thing", "a rather odd thing"),
        ("5 m{r^ 2} of H{r_ 2}O at 3 {g µ}m", "5 m² of H₂O at 3 μm"),
        ("earlier results{r^ 12,13} again", "earlier results [1] again"),
        ("that, where k is the rate", "that, where $k$ is the rate"),
    ],
)
def test_inline(paper, markup, expected):
    paper.filler(60, 100).line(60, 200, f"We measured {markup}.")
    assert paper.texts() == [f"We measured {expected}."]


def test_a_formula_runs_over_the_end_of_a_line(paper):
    paper.lines(
        60, 100, "The heat that the wall takes up is simply given by {i Q} =", "{i mc} here."
    )
    assert paper.texts()[0].endswith("by $Q = mc$ here.")


@pytest.mark.parametrize(("mark", "command"), [("¨", "ddot"), ("¯", "bar"), ("ˆ", "hat")])
def test_accents(paper, mark, command):
    x = paper.line(60, 100, "The mean of the flow ")
    paper.line(x + 2.5, 100, mark)
    paper.line(x, 100, "{i m}{i_ a} is small.")
    assert paper.texts() == [f"The mean of the flow $\\{command}{{m}}_{{a}}$ is small."]


def test_a_rule_over_a_letter_is_a_bar(paper):
    x = paper.line(60, 100, "The mean speed ")
    paper.rule(x, x + 5, 94)
    paper.line(x, 100, "{i u} is small.")
    assert paper.texts() == [r"The mean speed $\bar{u}$ is small."]


def test_an_accent_in_a_word_is_no_maths(paper):
    x = paper.line(60, 100, "The result of Schr")
    paper.line(x + 0.8, 100, "¨")
    paper.line(x, 100, "odinger holds.")
    assert paper.texts() == ["The result of Schrödinger holds."]


def test_display_with_fraction_and_number(paper):
    paper.filler(60, 100).line(60, 148, "The coefficient is")
    x = paper.line(160, 175, "{i h} = ")
    paper.line(x + 10, 168, "{i q}")
    paper.rule(x, x + 25, 172.5)
    paper.line(x, 182, "{i T}{i_ w}{g −}{i T}")
    paper.line(325, 175, "(12)")
    paper.line(60, 205, "where {i q} is the heat flux.")
    sentence = paper.read().sentences[-1]
    display = sentence.maths[0]
    assert sentence.text.startswith("The coefficient is $$h = ")
    assert sentence.text.endswith("$$ where $q$ is the heat flux.")
    assert (display.number, display.exact) == ("12", False)
    formula = read_formula(sentence.latex(display))
    assert (formula.targets, set(formula.symbols)) == (("h",), {"h", "q", "T_{w}", "T"})


def test_each_equation_of_a_display_has_its_number(paper):
    paper.filler(60, 100)
    paper.rows([160, 325], 165, ["{i a} = {i b}", "(1)"], [], ["{i c} = {i d}", "(2a)"])
    found = [(s.latex(m), m.number) for s in paper.read().sentences for m in s.maths]
    assert found == [("a = b", "1"), ("c = d", "2a")]


def test_definitions_on_lines_of_their_own_stay_apart(paper):
    paper.filler(60, 100).lines(60, 160, "{i d} = diameter (m)", "{i u} = tip speed (m/s)")
    assert paper.texts() == ["$d$ = diameter (m)", "$u$ = tip speed (m/s)"]


@pytest.mark.parametrize(
    ("font", "given", "expected"),
    [("AdvPSMP10", "q", r"\rho"), ("AdvPi2", "m", r"\mu"), ("ABCDEF+CMSY10", "L", r"\mathcal{L}")],
)
def test_a_known_font_is_repaired(paper, font, given, expected):
    paper.line(60, 100, f"We measured {{x {given}}} twice.")
    document = paper.read(font)
    assert document.sentences[0].text == f"We measured ${expected}$ twice."
    assert not document.warnings


def test_ligatures_of_an_old_text_font(paper):
    paper.line(60, 100, "{x The ®rst ¯ow was slow.}")
    assert paper.texts(publishers_font="AdvTimes") == ["The first flow was slow."]


def test_an_unknown_maths_font_is_named(paper):
    paper.line(60, 100, "We measured {x q} twice.")
    (warning,) = paper.read("AdvP7B6C99").warnings
    assert "AdvP7B6C99 is not known" in warning.message
    assert warning.location.page == 1


def test_signs_of_latex_cannot_break_out_of_maths(paper):
    paper.line(60, 100, "We measured {i x}{r_ $\\%} twice.")
    assert paper.texts() == [r"We measured $x_{\%}$ twice."]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.sampled_from("bcTQkx"),
    st.text("abmnwx12", min_size=1, max_size=3),
    st.sampled_from([7, 9, 10, 12]),
    st.integers(30, 200),
)
def test_a_symbol_is_found_at_any_size_and_place(new_paper, letter, index, size, x):
    paper = new_paper()
    paper.line(x, 300, f"The quantity {{i {letter}}}{{i_ {index}}} was measured.", size)
    (sentence,) = paper.read().sentences
    (maths,) = sentence.maths
    assert canonical(sentence.latex(maths)) == f"{letter}_{{{index}}}"
    left, top, right, bottom = maths.location.box
    assert x + 4 * size < left < right < x + 9 * size
    assert top < 300 < bottom
