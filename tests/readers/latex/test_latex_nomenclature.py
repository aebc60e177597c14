def test_nomencl_with_groups_units_and_a_wrapper(blocks):
    assert blocks(
        r"""\renewcommand\nomgroup[1]{\item[\bfseries
          \ifstrequal{#1}{S}{Subscripts}{\ifthenelse{\equal{#1}{G}}{Greek letters}{}}]}
        \newcommand\nomunit[1]{\renewcommand{\nomentryend}{\hspace*{\fill}[#1]}}
        \newcommand\sym[3]{\nomenclature[g]{$#1$}{#2\nomunit{\si{#3}}}}
        \nomenclature[S1]{w}{wall}
        \begin{document} Text\sym{\rho}{density}{\kg\per\cubic\metre}.
        \nomenclature{$T$}{temperature [K]} \end{document}"""
    ) == [
        ("paragraph", "", ["Text."]),
        ("nomenclature", "Subscripts", ["w | wall"]),
        ("nomenclature", "Greek letters", [r"$\rho$ | density | kg/m³"]),
        ("nomenclature", "", ["$T$ | temperature [K]"]),
    ]


def test_glossaries_give_symbols_and_acronyms_but_not_words(blocks):
    assert blocks(
        r"""\newglossaryentry{rho}{name={\ensuremath{\rho}}, description={density}, unit={kg}}
        \newglossaryentry{tank}{name=tank, description={a vessel}}
        \newacronym{cv}{CV}{control volume}
        \Glspl{tank} hold a \gls{cv}, the \gls{cv} with \gls{rho} and $\gls{rho}_0$."""
    ) == [
        ("paragraph", "", [r"Tanks hold a control volume (CV), the CV with $\rho$ and $\rho_0$."]),
        ("nomenclature", "", [r"$\rho$ | density | kg"]),
        ("nomenclature", "Acronyms", ["CV | control volume"]),
    ]


def test_bib2gls_entries(texts):
    database = "Not text.\n@symbol{h, name={$h$}, description={height}}"
    assert texts(r"\GlsXtrLoadResources[src={s}] \gls{h}", s_bib=database) == [
        "$h$",
        "$h$ | height",
    ]


def test_environments_of_journal_classes(blocks):
    assert blocks(
        r"""\begin{nomenclature}\entry{$A$}{area}\EntryHeading{Subscripts}\entry{0}{initial}
        \end{nomenclature}
        \begin{IEEEdescription}[\IEEEsetlabelwidth{$V$}]\item[$V$] voltage\end{IEEEdescription}"""
    ) == [
        ("nomenclature", "", ["$A$ | area", "$V$ | voltage"]),
        ("nomenclature", "Subscripts", ["0 | initial"]),
    ]


def test_a_table_under_a_heading_stays_a_table(blocks):
    found = blocks(r"\section*{Nomenclature}\begin{tabular}{ll}$A$ & area\end{tabular}")
    assert [kind for kind, _, _ in found] == ["heading", "table"]
