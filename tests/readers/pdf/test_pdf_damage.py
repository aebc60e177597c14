import contextlib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glossator.errors import InputError
from glossator.readers.pdf import extract


def add_picture(paper):
    paper.canvas._code.append("q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q")


def three_pages(paper):
    for name in ("first", "second", "third"):
        paper.line(60, 300, f"This is the {name} page.")
        paper.turn()
    return paper.data()


def test_a_scan(paper):
    add_picture(paper)
    with pytest.raises(InputError, match=r"is a scan with no text.*OCR"):
        paper.read()


def test_a_scan_with_recognised_text_is_read_with_a_warning(paper):
    add_picture(paper)
    paper.canvas._code.append("3 Tr")
    document = paper.filler(60, 100).read()
    assert len(document.sentences) == 4
    assert "scanned" in document.warnings[0].message


def test_a_locked_file(new_paper):
    with pytest.raises(InputError, match=r"is locked.*password"):
        new_paper(encrypt="secret").filler(60, 100).read()


def test_a_cut_off_file(paper, read_pdf):
    data = three_pages(paper)
    with pytest.raises(InputError, match=r"cut off.*download"):
        read_pdf(data[: len(data) // 2])


def test_what_is_no_pdf(read_pdf):
    with pytest.raises(InputError, match="not a PDF"):
        read_pdf(b"<html>Please sign in</html>")


@pytest.mark.parametrize("damage", ["lost page", "bad stream"])
def test_a_damaged_page_is_a_warning(paper, read_pdf, damage):
    data = three_pages(paper)
    if damage == "lost page":
        data = re.sub(rb"(/Kids \[ \d+ 0 R )\d+", rb"\g<1>0", data)
    else:
        data = re.sub(rb"BT[^\n]*second[^\n]*", lambda match: b"?" * len(match[0]), data)
    document = read_pdf(data)
    assert [sentence.location.page for sentence in document.sentences] == [1, 3]
    assert [(w.location.page, "damaged" in w.message) for w in document.warnings] == [(2, True)]


def test_too_many_pages(paper, read_pdf, monkeypatch):
    monkeypatch.setattr(extract, "MAX_PAGES", 2)
    with pytest.raises(InputError, match="more than 2 pages"):
        read_pdf(three_pages(paper))


_MARKUP = st.sampled_from(
    [
        *["{i x}", "{i_ n}", "{r^ 2}", "{g ∑}", "{g √}", "{g ′}", "{b A}", "{j 表}", "=", "(", ")"],
        *["(1)", "ˆ", "-", "word ", ", ", "{b Nomenclature}", "Table 1:", "•", "*", ":", "    "],
    ]
)
_LINE = st.tuples(
    st.integers(5, 12), st.integers(20, 40), st.lists(_MARKUP, min_size=1, max_size=8)
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(_LINE, min_size=1, max_size=12))
def test_any_jumble_gives_maths_with_a_place_or_one_message(new_paper, lines):
    paper = new_paper()
    for column, row, parts in lines:
        end = paper.line(10 * column, 5 * row, "".join(parts))
        if row % 3 == 0:
            paper.rule(10 * column, end, 5 * row + 3)
    with contextlib.suppress(InputError):
        for sentence in paper.read().sentences:
            for maths in sentence.maths:
                latex = sentence.latex(maths)
                assert latex.count("{") == latex.count("}")
                assert maths.location.page == 1
                assert maths.location.box is not None
