import csv
import io

import openpyxl
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from glossator.writers.sheets import Sheet, to_csv, to_xlsx
from glossator.writers.tables import sheet, workbook

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "＝1", "{=A1}", "http://example.org"]


def column(*cells):
    return Sheet("One", ["text"], [[cell] for cell in cells])


def csv_cells(data):
    return [cell for [cell] in csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))][1:]


def test_pandas_takes_the_records(analysis):
    symbols = pandas.DataFrame(analysis.to_records())
    assert list(symbols.symbol) == ["cₚ", "cₚ", "ρ", "Q"]
    assert list(symbols.meaning.fillna("")) == ["heat capacity", "capacity", "密度", ""]
    assert list(symbols.line) == [10, 10, 11, 12]
    assert symbols.unit[2] == "kg/m³"
    [equation] = analysis.to_records("equations")
    assert (equation["number"], equation["defines"], equation["symbols"]) == ("1", "Q", "Q; ρ; cₚ")
    [problem] = analysis.to_records("problems")
    assert (problem["problem"], problem["solution"]) == ("wall fouls", "So we scrape it.")
    assert (problem["line"], problem["solution_line"]) == (13, 14)
    assert analysis.to_records("abbreviations")[0]["kind"] == "subscript"


def test_an_unknown_table_names_the_known_ones(analysis):
    with pytest.raises(ValueError, match="symbols, equations, problems"):
        analysis.to_records("units")


def test_csv_tells_excel_that_it_is_utf8(analysis):
    data = to_csv(sheet(analysis, "symbols"))
    assert data.startswith(b"\xef\xbb\xbfsymbol,")
    assert data.count(b"\r\n") == 5
    assert pandas.read_csv(io.BytesIO(data)).meaning[2] == "密度"


def test_csv_marks_formulas_as_text_but_not_numbers_or_a_dash():
    assert all(cell.startswith("'") for cell in csv_cells(to_csv(column(*FORMULAS[:6]))))
    assert csv_cells(to_csv(column("-", "-9.8e-3", -1))) == ["-", "-9.8e-3", "-1"]


@given(st.text(st.sampled_from('=+-@,"\t\r\n\x1b A1') | st.characters(), min_size=1))
def test_any_text_is_one_csv_cell_and_no_formula(text):
    [cell] = csv_cells(to_csv(column(text)))
    assert not cell.lstrip().startswith(("=", "@"))
    assert not {"\x1b", "\r", "\t"} & set(cell)


def test_xlsx_holds_text_as_text():
    texts = [*FORMULAS, "<r><broken</r>", "007", "温度", "x" * 40_000]
    cells = openpyxl.load_workbook(io.BytesIO(to_xlsx([column(*texts)]))).active["A"][1:]
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}
    assert [cell.value.strip() for cell in cells[:-1]] == [text.strip() for text in texts[:-1]]
    assert cells[-1].value.endswith("x…")


def test_xlsx_has_a_sheet_for_each_table(analysis):
    data = to_xlsx(workbook(analysis))
    book = pandas.read_excel(io.BytesIO(data), sheet_name=None)
    assert list(book) == ["Symbols", "Equations", "Problems", "Abbreviations"]
    assert book["Symbols"].score[0] == 0.9
    assert book["Problems"].problem[0] == "wall fouls"
    assert data == to_xlsx(workbook(analysis))


def test_a_paper_with_nothing_found_keeps_its_headers(analysis):
    empty = replace(analysis, symbols=(), equations=(), problems=(), subscripts=())
    book = openpyxl.load_workbook(io.BytesIO(to_xlsx(workbook(empty))))
    assert [page["A1"].value for page in book] == ["symbol", "number", "problem"]
