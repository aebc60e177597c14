import random
import re
import shutil
import subprocess

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from glossator.notation import vocabulary
from glossator.writers import latex, plain_maths
from glossator.writers.latex_text import to_latex

HOSTILE = [
    r"ッ $\dot{\bar x} \hat{a \tilde b} \bar{\dot{\hat x}} \hat{\frac{\dot a}{b}}$",
    r"\input{secret} \write18{touch ran} \end{document} \fi \iffalse",
    r"$\input{secret}\def\a{\a}\a \csname input\endcsname \catcode`\%=0$",
    r"100% & #1 a_b ^^5cinput ~ } { \\ \par",
    '[2] * n! a@b |x| "q" <y> $n! @ |x| "q"$',
    r"$\Tc_1 \myvec{x}^2^3 \left( \frac{a \begin{cases} & \\ % $",
    "$" + r"\boldsymbol{\hat{\alpha x" * 30 + "$",
    "Damköhler αβΩ m² s⁻¹ 25 °C ≤ ṁ ﬁn — “x” 𝐱 ☃ Ж \x1b\u202e",
    r"$T_{\text{入口}} \text{é} ☃$ 温度，ｶﾅ 𠮷 ㎏ ①",
]
PIECES = [*"{}$^_&#%~\\'\"`[]*!@|<> x1é温", r"\frac", r"\sqrt", r"\text", r"\bm", r"\over", r"\foo"]
PIECES += [r"\dot", r"\overset", r"\underbrace", r"\sum", r"\\", r"\rm", r"\mathcal", r"\dots"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"50% of $\Tc$ & $c_{\rm p}$", r"50\% of $\mathrm{Tc}$ \& $c_{\mathrm{p}}$"),
        ("ﬁn 1～2 ㎏ ｶﾞｽ", r"fin 1\textasciitilde{}2 kg ガス"),
        ("Damköhler α, m⁻¹", r"Damk{\"o}hler $\alpha$, m${}^{-1}$"),
        (r"\input{x}", r"\textbackslash{}input\textbraceleft{}x\textbraceright{}"),
        (r"$\input{x} \bm\alpha \alpha b$", r"$\mathrm{input}x\boldsymbol{\alpha}\alpha b$"),
        ("密度 ☃", r"密度 $\text{{[U+2603]}}$"),
    ],
)
def test_text_is_spelt_for_latex(text, expected):
    assert to_latex(text) == expected


@given(st.lists(st.sampled_from(PIECES) | st.characters()).map("".join))
def test_any_text_has_balanced_braces_and_no_mark_of_its_own(text):
    for written in (to_latex(text), to_latex(f"${text}$")):
        bare = re.sub(r"\\.", "", written)
        assert bare.count("{") == bare.count("}")
        assert bare.count("$") % 2 == 0
        assert not re.search(r"[%&#~|\n]|\^\^", bare)
        assert r"\foo" not in written


def test_one_nomencl_entry_holds_all_meanings_of_a_symbol(analysis):
    assert re.findall(r"(?m)^\\nomenclature(.*)", latex.nomencl(analysis)) == [
        "[a]{$c_{p}$}{heat capacity [J/(kg K)]; capacity}",
        r"[a]{$\rho$}{密度, -9.8 [kg/m${}^{3}$]}",
        r"[x]{$(\cdot)_{w}$}{wall}",
    ]


@pytest.fixture
def compiled(tmp_path):
    """The text of the PDF that a LaTeX source gives."""

    def call(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False, timeout=300)
        assert done.returncode == 0, done.stdout.decode(errors="replace")[-2000:]
        return done

    def compiled(source):
        needs = ["geometry.sty", "nomencl.sty", "CJKutf8.sty", "udmj30.tfm"]
        if not shutil.which("pdflatex") or subprocess.run(["kpsewhich", *needs]).returncode:
            pytest.skip("no TeX with nomencl and Japanese fonts")
        (tmp_path / "main.tex").write_text(source, "utf-8")
        (tmp_path / "secret.tex").write_text("CLASSIFIED")
        tex = "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "main"
        call(*tex)
        if (tmp_path / "main.nlo").exists():
            listed = call("makeindex", "main.nlo", "-s", "nomencl.ist", "-o", "main.nls")
            assert b" 0 rejected" in listed.stderr
            call(*tex)
        assert b"Missing character" not in (tmp_path / "main.log").read_bytes()
        pages = pypdfium2.PdfDocument((tmp_path / "main.pdf").read_bytes())
        return " ".join(page.get_textpage().get_text_range() for page in pages)

    return compiled


@pytest.mark.parametrize("write", [latex.tables, latex.nomencl])
def test_hostile_text_compiles_and_is_only_printed(write, saying, compiled):
    choose = random.Random(1).choices
    noise = ["".join(choose(PIECES, k=12)) for _ in range(150)]
    text = compiled(write(saying(*HOSTILE, *noise, *(f"${one}$" for one in noise), "the last")))
    assert "CLASSIFIED" not in text
    assert "touch ran" in text
    assert "a@b" in text
    assert "the last" in text


def test_every_known_sign_and_character_compiles(saying, compiled):
    signs = sorted({*vocabulary.COMMANDS, *plain_maths._COMMANDS})
    codes = [*range(0x20, 0x500), *range(0x1E00, 0x2400), *range(0x3000, 0x3100)]
    codes += [*range(0xFF00, 0xFFF0), *range(0x1D400, 0x1D800, 7)]
    texts = [f"${sign}{{x}}_1^2$" for sign in signs] + [f"{chr(c)} ${chr(c)}_1$" for c in codes]
    lines = "\n\n".join(map(to_latex, texts))
    source = latex.tables(saying("温度")).replace(r"\subsection*", lines + r"\subsection*", 1)
    assert "温度" in compiled(source)


@pytest.mark.parametrize("write", [latex.tables, latex.nomencl])
def test_the_file_can_be_input(write, analysis, compiled, tmp_path):
    english = replace(analysis, symbols=analysis.symbols[:1])
    (tmp_path / "part.tex").write_text(write(english), "utf-8")
    text = compiled(
        r"\documentclass{report}\usepackage{amsmath,amssymb,array,longtable,nomencl}\makenomenclature"
        r"\begin{document}Before \input{part} After\printnomenclature\end{document}"
    )
    assert re.search("(?s)Before.*After", text)
    assert "heat capacity" in text
