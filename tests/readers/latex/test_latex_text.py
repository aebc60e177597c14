import pytest


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (
            r"Schr\"odinger--G\"{o}del~said ``5\,\%'' \& na\"{\i}ve",
            "Schrödinger–Gödel said “5 %” & naïve",
        ),
        (r"See \citep[p.~3]{a,b} and Fig.~\ref{f}.", "See [1] and Fig. 1."),
        (r"As \cref{fig:a} shows", "As Figure 1 shows"),
        ("one % gone\ntwo\\\\% gone\nthree", "one two three"),
        (r"At \url{http://a.org/x%20y} and \verb|50%$| now", "At http://a.org/x%20y and 50%$ now"),
        ("a \\begin{verbatim}\n$ % {\n\\end{verbatim} b \\begin{comment}c\\end{comment}", "a b"),
        (
            r"a \begin{tikzpicture}\node{x};\end{tikzpicture}b\vspace{2mm}\vskip 3pt plus 1pt c",
            "a bc",
        ),
        (r"\textcolor{red}{Hot} \parbox[t]{3cm}{and} \href{u}{cold}", "Hot and cold"),
        (r"\mystery[a=b]{figs/x.pdf}{Words}", "Words"),
        (
            r"U$_\text{mf}$ and T\textsubscript{w} in m\textsuperscript{3}",
            r"$U_\text{mf}$ and $T_{\mathrm{w}}$ in m³",
        ),
        (r"\SI{9.81}{\metre\per\second\squared}", "9.81 m/s²"),
        (r"\si{\watt\per\square\metre\per\kelvin}", "W/(m² K)"),
        (r"\qty{1.5e-3}{kg.m^{-3}}, \si{\per\second}", "1.5 × 10⁻³ kg m⁻³, s⁻¹"),
        (r"\SIrange{1}{2}{\kilo\pascal} at \ang{30}", "1 to 2 kPa at 30°"),
        (r"\DeclareSIUnit\bar{bara}\SI{2}{\bar} $\bar x$", r"2 bara $\bar x$"),
        (r"$g = \SI{9.8}{\metre\per\second\squared}$", r"$g = \mathrm{9.8\,m/s^{2}}$"),
        (r"\ce{2H2 + O2 -> 2H2O}, $\ce{SO4^2-}$, \ce{Na+}", "2H₂ + O₂ → 2H₂O, SO₄²⁻, Na⁺"),
        (r"$Y_{\ce{CO2}}$", r"$Y_{\mathrm{CO_{2}}}$"),
        (r"$\mbox{\boldmath $x$} = \text{cells of $j$}$", r"$\boldsymbol{x} = \text{cells of } j$"),
    ],
)
def test_text_is_plain_unicode(texts, source, text):
    assert texts(source) == [text]


def test_structure(read):
    document = read(
        r"""\documentclass{article}\title{A \emph{tank}}\author{Nobody} stray
        \begin{document}\begin{abstract}Short.\end{abstract}
        \section{Model}\subsection*{Heat} It is hot.\footnote{Very.} It cools.
        \begin{description}\item[$x$:] position \item[(a)] first\end{description}
        \begin{thebibliography}{9}\bibitem{a} Book.\end{thebibliography}
        \end{document} after"""
    )
    assert document.title == "A tank"
    assert [(b.kind, b.level, document.sentences[b.start].text) for b in document.blocks] == [
        ("abstract", 0, "Short."),
        ("heading", 1, "Model"),
        ("heading", 2, "Heat"),
        ("paragraph", 0, "It is hot."),
        ("footnote", 0, "Very."),
        ("item", 0, "$x$: position"),
        ("item", 0, "first"),
    ]
    assert not document.warnings


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_float_does_not_break_a_sentence(texts, gap):
    table = r"\begin{table}\caption{Data.}\begin{tabular}{l}a\end{tabular}\end{table}"
    source = gap.join([r"It is \[q = kT\]", table, "where $k$ is large.\n\nNext."])
    assert texts(source) == ["It is $$q = kT$$ where $k$ is large.", "Data.", "a", "Next."]


def test_sentences_and_maths_know_their_line(read):
    document = read("% note\nOne. Two\nwith $x$.\n\n\\input{b}", b_tex="\n\nThree.")
    assert [str(one.location) for one in document.sentences] == [
        "main.tex:2",
        "main.tex:2",
        "b.tex:3",
    ]
    assert document.sentences[1].maths[0].location.line == 3


def test_japanese_latex_209(read):
    document = read(
        "\\documentstyle[epsf]{jarticle}\\受付{2001}{5}{10}\\title{題}\\etitle{Title}\n"
        "\\jabstract{この問\n題を解く．}\\begin{document}\n\\if0\n消す．\n\\fi\n"
        "ここで，$N$は{\\bf 語数}\nである\\cite{a}．次に進む．\\end{document}"
    )
    assert (document.title, document.language) == ("題", "ja")
    assert [one.text for one in document.sentences] == [
        "この問題を解く．",
        "ここで，$N$は語数である[1]．",
        "次に進む．",
    ]


def test_tables(blocks):
    assert blocks(
        r"""\begin{table}\begin{tabular}{>{$}l<{$}lc}\toprule
        \multicolumn{2}{c}{Name} & Unit \\ \cmidrule(lr){1-2}
        c_p & \begin{tabular}{c}heat\\capacity\end{tabular} & J \\[2pt] \bottomrule
        \end{tabular}\caption{Values}\end{table}"""
    )[0] == ("table", "Values", ["Name |  | Unit", "$c_p$ | heat capacity | J"])


def test_a_long_table_has_its_head_once(blocks):
    assert blocks(
        r"""\begin{longtable}{ll}\caption{All}\\ A & B \\ \endfirsthead A & B \\ \endhead
        more \\ \endfoot 1 & 2 \end{longtable}"""
    )[-1] == ("table", "All", ["A | B", "1 | 2"])


def test_tabbing(texts):
    assert texts(r"\begin{tabbing}xxx \= y \kill $a$ \> area \\ $b$ \> breadth\end{tabbing}") == [
        "$a$ | area",
        "$b$ | breadth",
    ]
