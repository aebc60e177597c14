import csv
import io
import json
import shutil

import openpyxl
import pytest
from lxml import html

from glossator.library import Library
from glossator.library.compare import compare
from glossator.writers.comparison import page, sheets, terminal
from glossator.writers.sheets import to_csv

HOSTILE = '=1+1 <img src=x onerror="alert(1)"> [bold]\x1b[2J'
PAPERS = {
    "a.tex": [(r"\Delta H", "heat of reaction", "J/mol"), ("k", "rate constant", "1/s")],
    "b.pdf": [("Q", "reaction enthalpy", "kJ/mol"), ("k", "thermal conductivity")],
}


@pytest.fixture(scope="module")
def small(symbols_of):
    return compare(symbols_of(PAPERS))


@pytest.fixture(scope="module")
def large(symbols_of):
    def paper(n):
        return [("T", "temperature", "K"), ("x", f"area {n}"), ("y", f"length of tube {n}")]

    return compare(symbols_of({f"paper-{n}.tex": paper(n) for n in range(1, 121)}))


def lines_of(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_a_few_papers_have_a_column_each(small):
    lines = lines_of(terminal.render(small))
    assert "Quantity a.tex b.pdf" in lines
    assert "heat of reaction ΔH [J/mol] Q [kJ/mol]" in lines
    assert "rate constant k [1/s] (!)" in lines


def test_quotes_give_each_wording_and_place(small):
    lines = lines_of(terminal.render(small, quotes=True))
    assert "Q [kJ/mol] reaction enthalpy b.pdf main.tex:7" in lines


def test_a_long_table_is_shortened_and_says_so(large):
    lines = lines_of(terminal.render(large, short=True))
    assert "temperature T [K] 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 and 108 more" in lines
    assert "12 paper-12.tex" in lines
    assert lines[-1].startswith("Shown: 1 of 241 quantities")
    assert len(lines) < 60
    assert "length of tube 120" in terminal.render(large)


def test_the_workbook_has_a_grid_only_while_the_papers_are_few(small, large):
    grid, quotes, clashes = sheets.workbook(small)
    assert grid.rows[0][-2:] == ["ΔH [J/mol]", "Q [kJ/mol]"]
    assert all(len(row) == len(quotes.headers) for row in quotes.rows)
    assert [row[2] for row in clashes.rows] == ["rate constant", "thermal conductivity"]
    assert [sheet.name for sheet in sheets.workbook(large)] == ["Quotes", "Clashes"]


def test_a_papers_text_stays_text(symbols_of):
    found = compare(symbols_of({HOSTILE: [("x", HOSTILE, HOSTILE)], "b": [("x", "area")]}))
    shown, source = terminal.render(found), page.render(found)
    assert "\x1b" not in shown + source
    assert "[bold]" in shown
    tree = html.fromstring(source)
    assert not tree.xpath("//img | //*[@src or @href or @onerror]")
    assert len(tree.xpath("//script")) == 1
    for sheet in sheets.workbook(found):
        rows = csv.reader(io.StringIO(to_csv(sheet).decode("utf-8-sig")))
        assert not any(cell.startswith("=") for row in rows for cell in row)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_quotes_finds_and_keeps_its_headers_in_view(large):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.set_content(page.render(large))
        header = tab.locator("#quantities thead th").first
        top = header.bounding_box()["y"]
        tab.get_by_role("button", name="length of tube 99").click()
        assert tab.locator("main").evaluate("main => main.scrollTop") > 0
        assert header.bounding_box()["y"] == top
        assert tab.inner_text("#quotes mark") == "length of tube 99"
        assert "main.tex:7" in tab.inner_text("#quotes")
        tab.fill("#find", "T")
        assert tab.locator("tbody tr:visible button").all_inner_texts() == ["temperature"]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("papers")
    for name, entry in {
        "a": r"$\Delta H$}{heat of reaction",
        "b": "$Q$}{reaction enthalpy",
    }.items():
        body = rf"A reactor is modelled. \nomenclature{{{entry}}}"
        source = rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"
        (folder / f"{name}.tex").write_text(source, "utf-8")
    path = tmp_path_factory.mktemp("library") / "蔵書 1.db"
    Library(path).index(folder, jobs=1)
    return path


def test_the_command_writes_each_format(run, library, tmp_path):
    assert "heat of reaction ΔH Q" in lines_of(run("compare", "--library", library).out)
    for name in ("t.CSV", "t.xlsx", "t.html", "t.json"):
        assert run("compare", "--library", library, "-o", tmp_path / name) == (0, "", "")
    header, row = csv.reader((tmp_path / "t.CSV").read_text("utf-8-sig").splitlines())
    assert (header[-2:], row[-2:]) == (["a.tex", "b.tex"], ["ΔH", "Q"])
    assert openpyxl.load_workbook(tmp_path / "t.xlsx")["Quantities"]["G2"].value == "Q"
    assert "<mark>reaction enthalpy</mark>" in (tmp_path / "t.html").read_text("utf-8")
    assert len(json.loads((tmp_path / "t.json").read_bytes())["quantities"][0]["uses"]) == 2


def test_the_command_takes_some_of_the_papers(run, library):
    result = run("compare", "a.tex", "--library", library, "--min-papers", 2, "--format", "json")
    found = json.loads(result.out)
    assert (found["papers"], found["quantities"]) == (["a.tex"], [])


def test_the_command_never_writes_over_the_library_or_a_paper(run, library):
    for target in (library, Library(library).papers()[0].path):
        result = run("compare", "--library", library, "--format", "csv", "-o", target)
        assert result.status == 1
        assert "is an input" in result.err


def test_bad_input_gets_one_line(run, library, tmp_path):
    missing = run("compare", "--library", tmp_path / "none.db")
    assert (missing.status, missing.err.count("\n")) == (1, 1)
    assert not (tmp_path / "none.db").exists()
    assert run("compare", "--library", library, "-o", tmp_path / "t.doc").status == 2
