import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glossator.readers import html
from glossator.readers.builder import Builder


def text_of(markup):
    builder = Builder("page")
    html.read_into(builder, f"<p>{markup}</p>".encode("utf-8-sig"), "page")
    return " ".join(sentence.text for sentence in builder.finish().sentences)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<i>T</i><sub>in</sub> is", r"$T_{\mathrm{in}}$ is"),
        ("<i>T<sub>w</sub></i>", "$T_{w}$"),
        ("C<sub>p</sub> and Re<sub>p</sub>", r"$C_{p}$ and $\mathrm{Re}_{p}$"),
        ("<i>Nu</i>, <i>dt</i> and ρ", r"$\mathrm{Nu}$, $dt$ and $ρ$"),
        ("Δ<i>H</i><sub>r</sub><sup>0</sup>", "$ΔH_{r}^{0}$"),
        ("<i>k</i><sub>L</sub><i>a</i>", "$k_{L}a$"),
        ("<i>ṁ</i> and <i>q</i>″", r"$\dot{m}$ and $q''$"),
        ("<i>y</i><sub>CO<sub>2</sub></sub>", r"$y_{\mathrm{CO}_{2}}$"),
        ("<i>F</i> = <i>m</i>·<i>a</i>", r"$F = m\cdot a$"),
        ("<i>c</i>(<i>x</i>, <i>t</i>) at <i>t</i>(s)", "$c(x, t)$ at $t$(s)"),
        ("<i>r</i><sub>0,</sub> and", "$r_{0}$, and"),
        ("<i>B</i><sub>r</sub>of it", "$B_{r}$ of it"),
        ("the <i>i</i>th <i>x</i>-axis", "the $i$th $x$-axis"),
        ("the vector <b><i>u</i></b>", r"the vector $\boldsymbol{u}$"),
        ("<b>Speed <i>u</i></b>", "Speed $u$"),
        ("[S]<sub>0</sub> is", "$[S]_{0}$ is"),
        ("where Q is the duty", "where $Q$ is the duty"),
        ("<i>a rise of T<sub>w</sub> is bad</i>", "a rise of $T_{w}$ is bad"),
    ],
)
def test_symbols(markup, expected):
    assert text_of(markup) == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<i>E. coli</i> and <i>B</i>. <i>subtilis</i>", "E. coli and B. subtilis"),
        ("<i>in vitro</i>, <i>not</i> <i>et al.</i>, <i>i.e.</i>", "in vitro, not et al., i.e."),
        ("<i>this is a test</i>", "this is a test"),
        ("H<sub>2</sub>O, <i>CO</i><sub>2</sub>, O<sub>2</sub>", "H₂O, CO₂, O₂"),
        ("NO<sub>x</sub>, Ca<sup>2+</sup>, Ca(OH)<sub>2</sub>", "NOₓ, Ca²⁺, Ca(OH)₂"),
        ("10<sup>−3</sup> m<sup>3</sup> s<sup>-1</sup>", "10⁻³ m³ s⁻¹"),
        ("kg/m$^3$ of CH$_4$", "kg/m³ of CH₄"),
        ("5 μm, 3 <i>μ</i>m, 2 Ω, 20 <sup>o</sup>C", "5 μm, 3 μm, 2 Ω, 20 °C"),
        ("α-amylase, TNF-α and <i>n</i>-hexane", "α-amylase, TNF-α and n-hexane"),
        ("see Fig. 2<i>a</i>", "see Fig. 2a"),
        ("as shown<sup>12,13</sup> before", "as shown [1] before"),
        ("the 2<sup>nd</sup> run", "the 2nd run"),
        ("M<sub>23</sub>C<sub>6</sub> carbides", "M₂₃C₆ carbides"),
        ("3 <i>g</i>/(<i>cm</i><sup>3</sup>.<i>s</i>)", "3 g/(cm³.s)"),
    ],
)
def test_not_symbols(markup, expected):
    assert text_of(markup) == expected


PARTS = [*"aTρ2 ,.(){}%_^'", "<i>", "</i>", "<sub>", "</sub>", "<sup>", "</sup>", "<b>", "Re"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PARTS), max_size=20))
def test_any_styling_gives_closed_maths_and_keeps_every_letter(parts):
    text = text_of("Take " + "".join(parts))
    assert text.count("$") % 2 == 0
    assert text.count("ρ") == parts.count("ρ")
    for latex in text.split("$")[1::2]:
        bare = latex.replace(r"\{", "").replace(r"\}", "")
        assert bare.count("{") == bare.count("}")
