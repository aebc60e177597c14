"""A very small typesetter, so that each test can show the page that it reads."""

import io
import re

import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from glossator.readers.builder import Builder
from glossator.readers.pdf import read_into

pdfmetrics.registerFont(UnicodeCIDFont("HeiseiMin-W3"))

WIDTH, HEIGHT = 600, 800
FONTS = {
    "r": "Times-Roman",
    "i": "Times-Italic",
    "b": "Times-Bold",
    "g": "Symbol",
    "j": "HeiseiMin-W3",
    "x": "Helvetica",  # to be renamed as a publisher's font
    "t": "Courier",
}
FILLER = "The walls of the vessel were kept clean and dry throughout the tests."


class Paper:
    """In a line, `{i T}` is italic, `{i_ w}` an italic subscript and `{r^ 2}` a superscript."""

    def __init__(self, **options):
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, (WIDTH, HEIGHT), pageCompression=0, **options)

    def line(self, x, y, markup, size=10):
        """Returns where the line ends."""
        for font, script, styled, plain in re.findall(r"\{(\w)([_^]?) ([^}]*)\}|([^{]+)", markup):
            name, text = FONTS[font or "r"], styled or plain
            own = 0.7 * size if script else size
            self.canvas.setFont(name, own)
            self.canvas.drawString(
                x, HEIGHT - y + {"_": -0.2, "^": 0.4, "": 0}[script] * size, text
            )
            x += pdfmetrics.stringWidth(text, name, own)
        return x

    def lines(self, x, y, *lines, size=10):
        for row, markup in enumerate(lines):
            self.line(x, y + 1.2 * size * row, markup, size)
        return self

    def filler(self, x, y, count=4):
        return self.lines(x, y, *[FILLER] * count)

    def rows(self, xs, y, *rows):
        for number, row in enumerate(rows):
            for x, cell in zip(xs, row, strict=False):
                self.line(x, y + 12 * number, cell)
        return self

    def rule(self, x0, x1, y):
        self.canvas.setLineWidth(0.4)
        self.canvas.line(x0, HEIGHT - y, x1, HEIGHT - y)

    def turn(self):
        self.canvas.showPage()

    def data(self):
        self.canvas.save()
        return self._file.getvalue()

    def read(self, publishers_font="Helvetica"):
        return read(self.data().replace(b"/Helvetica", b"/" + publishers_font.encode()))

    def blocks(self, kind):
        document = self.read()
        return [
            (
                block.title,
                [sentence.text for sentence in document.sentences[block.start : block.end]],
            )
            for block in document.blocks
            if block.kind == kind
        ]

    def texts(self, **options):
        sentences = self.read(**options).sentences
        return [sentence.text for sentence in sentences if sentence.text != FILLER]


def read(data):
    builder = Builder("paper.pdf")
    read_into(builder, data, "paper.pdf")
    return builder.finish()


@pytest.fixture
def paper():
    return Paper()


@pytest.fixture(scope="session")
def new_paper():
    return Paper


@pytest.fixture(scope="session")
def read_pdf():
    return read
