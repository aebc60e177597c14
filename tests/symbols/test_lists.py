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
