"""Nomenclatures, tables and "where" lists. None of these needs the model."""

import pytest

from glossator.symbols.nomenclature import read_nomenclature
from glossator.symbols.tables import read_tables
from glossator.symbols.where_lists import read_where_lists


def tabular(*rows):
    return "\\begin{tabular}{llllll}" + "\\\\\n".join(rows) + "\\end{tabular}"


def listed(document):
    entries = read_nomenclature(document)
    return [(group, name, one.text, one.unit) for name, one, group in entries]


def found(findings):
    return [(name, one.text, one.unit, one.value) for name, one, _ in findings]


HEADING = r"\section*{Nomenclature}"
FORMS = {
    "nomencl": r"Text.\nomenclature{$A$}{area [m$^2$]}\nomenclature{$\rho$}{density [kg/L]}",
    "unit last": HEADING + tabular("$A$ & area & m$^2$", r"$\rho$ & density & kg/L"),
    "unit second": HEADING + tabular("$A$ & [m$^2$] & area", r"$\rho$ & [kg/L] & density"),
    "header": HEADING
    + tabular("Symbol & Meaning", "$A$ & area, m$^2$", r"$\rho$ & density (kg/L)"),
    "two a row": HEADING + tabular(r"$A$ & area & m$^2$ & $\rho$ & density & kg/L"),
    "symbol second": HEADING + tabular("area & $A$ & m$^2$", r"density & $\rho$ & kg/L"),
    "items": HEADING
    + r"\begin{itemize}\item $A$ area, m$^2$ \item[$\rho$] density [kg/L]\end{itemize}",
    "run in": HEADING + r"$A$, area (m$^2$); $\rho$, density (kg/L).",
    "caption": r"\begin{table}\caption{List of symbols}"
    + tabular("$A$ & area & m$^2$", r"$\rho$ & density & kg/L")
    + r"\end{table}",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_nomenclature_gives_the_same_entries(latex, form):
    assert listed(latex(FORMS[form])) == [
        ("symbols", "A", "area", "m$^2$"),
        ("symbols", r"\rho", "density", "kg/L"),
    ]


def test_groups_shared_entries_and_second_meanings(latex):
    rows = ["$x, y$ & coordinates, m", "& mole fraction, -", "CFD & computational fluid dynamics"]
    rows += ["Subscripts &", "in, 0 & inlet", "Superscripts &", "$*$ & at equilibrium"]
    assert [entry[:3] for entry in listed(latex(HEADING + tabular(*rows)))] == [
        ("symbols", "x", "coordinates"),
        ("symbols", "y", "coordinates"),
        ("symbols", "x", "mole fraction"),
        ("symbols", "y", "mole fraction"),
        ("abbreviations", "CFD", "computational fluid dynamics"),
        ("subscripts", "in", "inlet"),
        ("subscripts", "0", "inlet"),
        ("superscripts", "*", "at equilibrium"),
    ]


def test_a_nomenclature_ends_with_its_section(latex):
    body = HEADING + tabular("$A$ & area") + r"\section{Results}" + tabular("$B$ & was large")
    assert [entry[1] for entry in listed(latex(body))] == ["A"]


def test_prose_under_a_notation_heading_is_left_to_the_model(latex):
    assert listed(latex(r"\section{Notation} $A$ is the area. However, vectors are bold.")) == []


def test_a_parameter_table_gives_units_and_values(latex):
    rows = [
        "Parameter & Symbol & Value & Unit",
        "Gravity & $g$ & 9.81 & m/s$^2$",
        "Length & $L$ & 2 & m",
    ]
    assert found(read_tables(latex(tabular(*rows)))) == [
        ("g", "Gravity", "m/s$^2$", "9.81"),
        ("L", "Length", "m", "2"),
    ]


def test_a_table_of_results_defines_nothing(latex):
    rows = ["Case & Varied & Outcome", "first run & $g$ & stable", "second run & $L$ & unstable"]
    assert found(read_tables(latex(tabular(*rows)))) == []


def test_a_where_table_is_prose(latex):
    body = r"\[ F = m a \] where" + tabular(
        "$m$ & = & the mass (kg),", "$a$ & = & the acceleration."
    )
    findings = list(read_tables(latex(body)))
    assert found(findings) == [("m", "mass", "kg", None), ("a", "acceleration", None, None)]
    assert {definition.origin for _, definition, _ in findings} == {"prose"}


def test_words_inside_maths(latex):
    rows = [r"M &= \mbox{number of cells}", r"q &= \text{ flux in group } g\ [m/s]"]
    rows += [r"h &= \text{constant}", r"y &= \text{model}(x)", r"n_F\text{= fibre count}"]
    body = "Here \\begin{align}" + "\\\\".join(rows) + "\\end{align}"
    assert found(read_where_lists(latex(body))) == [
        ("M", "number of cells", None, None),
        ("q", "flux in group", "m/s", None),
        ("n_{F}", "fibre count", None, None),
    ]


@pytest.mark.parametrize("gap", [" = ", r" \quad "])
def test_lines_with_plain_names_are_entries_of_their_own(latex, gap):
    lines = ["T@temperature, K", "p@pressure, Pa", "Re@Reynolds number", "Subscripts:", "wall@pipe"]
    assert listed(latex(HEADING + "\\\\\n".join(lines).replace("@", gap))) == [
        ("symbols", "T", "temperature", "K"),
        ("symbols", "p", "pressure", "Pa"),
        ("symbols", "Re", "Reynolds number", None),
        ("subscripts", "wall", "pipe", None),
    ]


def test_a_list_with_no_heading_ends_where_prose_resumes(latex):
    text = "\\textbf{Nomenclature}\n\n$A$ area\n\nThe tank is full.\n\n$x$ grows with time."
    assert listed(latex(text)) == [("symbols", "A", "area", None)]


def test_subscripts_beside_the_symbols(latex):
    rows = [
        "$b$ & width & Subscripts &",
        "$z$ & height & out & outlet",
        "$r$ & radius & sat & boiling",
    ]
    assert listed(latex(HEADING + tabular(*rows)))[3:] == [
        ("subscripts", "out", "outlet", None),
        ("subscripts", "sat", "boiling", None),
    ]


def test_a_unit_column_keeps_the_description_whole_and_shared_names_apart(latex):
    rows = ["$q$ & demand in hour $t$ & kW", "Lx, Ly & side lengths & mm"]
    assert listed(latex(HEADING + tabular(*rows))) == [
        ("symbols", "q", "demand in hour $t$", "kW"),
        ("symbols", "Lx", "side lengths", "mm"),
        ("symbols", "Ly", "side lengths", "mm"),
    ]


def test_labels_of_cases_are_not_symbols(latex):
    rows = ["Case & Description & Error", "A & coarse mesh & 0.3", "B & fine mesh & 0.1"]
    assert found(read_tables(latex(tabular(*rows)))) == []


def test_a_value_typed_with_its_unit(latex):
    rows = ["Parameter & Symbol & Value", "Depth & $d$ & 1.5 m", "Load & $F$ & 20 kN"]
    assert found(read_tables(latex(tabular(*rows)))) == [
        ("d", "Depth", "m", "1.5"),
        ("F", "Load", "kN", "20"),
    ]


@pytest.mark.parametrize(
    "entries",
    [
        r"\\ $m$：質量 [kg]\\ $a$：加速度" + "\n\n次に進む．\n\n$b$：幅",
        r"\begin{itemize}\item $m$：質量（kg）\item a：加速度\end{itemize}",
    ],
)
def test_japanese_where_lists(latex, entries):
    assert found(read_where_lists(latex(r"\[F=ma\]ここに，" + entries))) == [
        ("m", "質量", "kg", None),
        ("a", "加速度", None, None),
    ]


def test_entries_after_a_label(latex):
    entries = listed(latex(HEADING + "Pump: $h$ head [m]; $n$ speed [rpm]"))
    assert ("symbols", "n", "speed", "rpm") in entries
