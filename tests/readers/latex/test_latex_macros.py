import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glossator.errors import InputError


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\newcommand{\Q}[2][0]{Q_{#1#2}} $\Q{a} \Q[1]b$", "$Q_{0a} Q_{1b}$"),
        (r"\def\p(#1,#2){#2^#1} $\p(a,b)$", "$b^a$"),
        (r"\let\old\vec \renewcommand\vec[1]{\old{#1}'} $\vec x$", r"$\vec {x}'$"),
        (r"\DeclareMathOperator*{\tr}{tr} $\tr A$", r"$\operatorname {tr}A$"),
        (r"\DeclarePairedDelimiter\abs{|}{|} $\abs*{x}$", "$|x|$"),
        (
            r"\NewDocumentCommand\T{s o}{T\IfValueT{#2}{_#2}\IfBooleanT{#1}{'}} $\T*[a]\T$",
            "$T_a'T$",
        ),
        (r"\newcommand\Ts{\ensuremath{T_s}\xspace} \Ts is $x^\Ts$.", "$T_s$ is $x^{T_s}$."),
        (r"\def\m{m_1} $\dot\m$", r"$\dot{m_1}$"),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}} \be a=b \ee", "$$a=b$$"),
        (r"\newenvironment{eq}[1]{\[#1=}{\]} \begin{eq}{a}b\end{eq}", "$$a=b$$"),
        (r"\expandafter\def\csname a\endcsname{x} \a", "x"),
        (r"\def\a{x}{\def\a{y}\a}\a", "yx"),
        (r"\def\R{\ifmmode R\else$R$\fi} \R, $\R^2$", "$R$, $R^2$"),
        (r"a\iffalse b \ifx\x\y c\else d\fi \else e\fi", "ae"),
        (r"\newif\ifd \dtrue \ifd a\else b\fi \ifnum 2>10 c\else d\fi", "ad"),
        (r"\usepackage{physics} $\pdv{T}{x}$", r"$\frac{\partial T}{\partial x}$"),
        (r"\def\le{} $a \le b$", r"$a \le b$"),
    ],
)
def test_macros_are_expanded(texts, source, text):
    assert texts(source) == [text]


def test_a_local_package_gives_macros_and_no_text(texts):
    package = r"\ProvidesPackage{defs}\def\Re{\mathit{Re}}\def\section{\@startsection{x}}"
    assert texts(r"\usepackage{a,defs}\section{Flow} $\Re$", defs_sty=package) == [
        "Flow",
        r"$\mathit{Re}$",
    ]


@pytest.mark.parametrize(
    ("damage", "warning"),
    [
        (r"\def\a{x\a} \a", r"main.tex:3: the macro \a loops"),
        (r"\def\a{\b\b}\def\b{\a} \a", "loops"),
        (r"\def\a#1{\a{#1#1}} \a{x}", r"\a loops"),
        (r"\input{main}", "main.tex includes itself"),
        (r"\input gone", "gone is missing"),
        (r"\input{../secret}", "../secret lies outside"),
        ("Let $x be", "main.tex:3: a $ is never closed"),
        ("So $$x", "a $$ is never closed"),
        (r"\label{x", "a { is never closed"),
        (r"\def\f#1{} \f{x", "a { is never closed"),
        (r"\begin{equation} x", r"\begin{equation} is never closed"),
        (r"\iffalse x", r"\iffalse has no \fi"),
        (r"We ran \Code{} twice.", r"no definition was found for \Code"),
    ],
)
def test_damage_is_named_and_the_rest_is_kept(read, damage, warning):
    document = read(f"Before.\n\n{damage}\n\nAfter $y$.")
    [notice] = document.warnings
    assert warning in str(notice)
    assert document.sentences[0].text.startswith("Before.")
    assert document.sentences[-1].text == "After $y$."


def test_deep_nesting_is_refused(read):
    with pytest.raises(InputError, match="nest over"):
        read("{" * 5000 + "x" + "}" * 5000)


def test_a_glossary_entry_that_names_itself_ends(texts):
    assert texts(r"\newglossaryentry{a}{name={x\gls{a}}} \gls{a}") == ["xxxa"]


PIECES = [
    r"{",
    r"}",
    r"$",
    r"$$",
    r"[",
    r"]",
    r"&",
    r"\\",
    r"\[",
    r"\]",
    r"\(",
    r"#",
    r"#1",
    r"^",
    r"_",
    r"%",
    r"~",
    r"*",
    r"x",
    r"1",
    r",",
    r"=",
    r".",
    r"\a",
    r"\def",
    r"\def\a",
    r"\let",
    r"\newcommand",
    r"\item",
    r"\begin",
    r"\end",
    r"\begin{align}",
    r"\end{align}",
    r"\begin{tabular}",
    r"\end{tabular}",
    r"\begin{nomenclature}",
    r"\'",
    r"\SI",
    r"\ce",
    r"\end{nomenclature}",
    r"\begin{table}",
    r"\end{table}",
    r"\begin{document}",
    r"\nomenclature",
    r"\nomunit",
    r"\per",
    r"\gls",
    r"\if",
    r"\else",
    r"\fi",
    r"\ifx",
    r"\ifnum",
    r"\ifcase",
    r"\csname",
    r"\expandafter",
    r"\input",
    r"\section",
    r"\caption",
    r"\footnote",
    r"\text",
    r"\label",
    r"\ref",
    r"\tag",
    r"\multicolumn",
    r"\newacronym",
    r"\newenvironment",
    r"\NewDocumentCommand",
    r"\intertext",
    r"\import",
    r"\verb",
    r"{}",
    r"{x}",
    r"\newglossaryentry",
    r"\ifthenelse",
    r"\textsubscript",
]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from([*PIECES, " ", "\n", "\n\n"]), max_size=25))
def test_any_source_gives_sound_spans_or_a_clear_error(read, pieces):
    try:
        document = read("Start. " + "".join(pieces))
    except InputError as error:
        assert "\n" not in str(error)
        return
    for sentence in document.sentences:
        for maths in sentence.maths:
            written = sentence.text[slice(*maths.span)]
            assert written[0] == written[-1] == "$"
