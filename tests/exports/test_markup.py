import lxml.html
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from glossator.writers import markdown

PIECES = [
    *"|$\\`*_[]()<>!&#~\n\x1b x",
    "<img src=x>",
    "[a](b)",
    "![a](b)",
    r"\href",
    r"\text{",
    "}",
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1).map("".join)


def shown(text):
    return lxml.html.fromstring(MarkdownIt("commonmark").enable("table").render(text))


def test_markdown_has_each_part(analysis):
    lines = markdown.render(analysis).splitlines()
    assert lines[0] == "# A tank"
    assert r"| $\rho$ | 密度 | -9.8 | kg/m${}^{3}$ | tank.tex:11 |" in lines
    assert "Used but never defined: $Q$" in lines
    assert r"| (1) | $Q$ | $\rho$, $c_{p}$ | tank.tex:12 |" in lines
    assert "| wall fouls | So we scrape it. | tank.tex:13 → tank.tex:14 |" in lines


def test_markup_in_a_paper_is_shown_as_typed(saying):
    text = r"a | b \| *c* <b>d</b> [e](f) `g` &amp; costs $5"
    assert shown(markdown.render(saying(text))).xpath("//td")[1].text_content() == text


@given(TEXTS)
@example("$|x| <img src=x> [a](b)$")
def test_no_text_adds_a_cell_link_or_tag_to_markdown(saying, text):
    written = markdown.render(saying(text, f"${text}$"))
    page = shown(written)
    assert not page.xpath("//a | //img | //code")
    assert [row[-1].text for row in page.xpath("//tbody")[0]] == ["tank.tex:10"] * 2
    assert "\x1b" not in written


def test_a_notebook_shows_tables_and_stores_a_short_text(analysis):
    page = lxml.html.fromstring(analysis._repr_html_())
    assert [cell.text_content() for cell in page.xpath("//td")[:2]] == ["cp", "heat capacity"]
    assert page.xpath("//td/math/msub")
    assert "wall fouls" in page.text_content()
    assert repr(analysis) == "<Analysis of 'tank.tex': 3 symbols, 1 equations, 1 problems>"


@given(TEXTS)
def test_no_text_adds_a_tag_to_a_notebook(saying, text):
    page = lxml.html.fromstring(saying(text, f"${text}$")._repr_html_())
    assert not page.xpath("//img | //*[@href or @src]")
