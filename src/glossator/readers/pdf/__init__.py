"""PDF: from characters at places back to paragraphs, maths and tables."""

from collections import Counter

from glossator.readers.builder import Builder, plain_text
from glossator.readers.pdf import checks, furniture
from glossator.readers.pdf.columns import read_columns
from glossator.readers.pdf.extract import is_cut_off, read_pages
from glossator.readers.pdf.fonts import Font
from glossator.readers.pdf.footnotes import take_footnotes
from glossator.readers.pdf.headings import find_title
from glossator.readers.pdf.lines import pieces_of
from glossator.readers.pdf.page import Line, Page
from glossator.readers.pdf.paragraphs import Writer
from glossator.readers.pdf.parts import parts_of
from glossator.readers.pdf.stacks import fold_stacks
from glossator.readers.pdf.text import Text

__all__ = ["read_into"]


def read_into(builder: Builder, data: bytes, name: str) -> None:
    pages, stated_title = read_pages(builder, data, name)
    checks.check_text(builder, pages, name, is_cut_off(data))
    font, size = _body_type(pages)
    for page in pages:
        furniture.drop_figures(page, font.name)
        furniture.drop_line_numbers(page)
    checks.warn_of_fonts(builder, pages, size)
    columns = _columns(pages)
    text = Text([line for column in columns for line in column], font, size)
    footnotes = take_footnotes(columns, text)
    lines = [line for column in columns for line in column]
    title = find_title(lines, stated_title, text)
    builder.title = plain_text(text.runs(title)) or None
    writer = Writer(builder, text, footnotes)
    for part in parts_of([line for line in lines if line not in title], text):
        writer.add(part)
    writer.finish()


def _columns(pages: list[Page]) -> list[list[Line]]:
    for page in pages:
        fold_stacks(page)
    pieces = furniture.drop_running_heads([pieces_of(page.words, page) for page in pages])
    return [column for of_page in pieces for column in read_columns(of_page)]


def _body_type(pages: list[Page]) -> tuple[Font, float]:
    """The font and the size that most of the prose is set in."""
    counts: Counter[tuple[Font, float]] = Counter()
    for page in pages:
        for word in page.words[::3] if len(page.words) > 300 else page.words:
            counts[word.font, word.size] += len(word.text) if word.text[0].isalpha() else 0
    return counts.most_common(1)[0][0]
