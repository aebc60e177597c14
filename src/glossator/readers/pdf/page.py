"""What stands on a page. Lengths are points, and y grows down the page as its text is read."""

from collections import Counter
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from glossator.document import Box, Location
from glossator.readers.pdf.fonts import Font

Content = Literal["nothing", "drawn", "pictures", "recognised"]
"""Whether a page is empty, has pictures, or is a picture under the hidden text of OCR."""

AXIS = 0.25
"""The height of a fraction's bar above the baseline, in font sizes."""


class Word(Struct, gc=False):
    """Characters of one font with no space among them. In a maths font, one character."""

    text: str
    font: Font
    size: float
    x0: float
    x1: float
    y: float
    """The baseline; of an accent, the middle of its ink."""
    spaced: bool = False
    reach: float = 0.0
    """How far a big operator or a fraction extends above and below the axis."""
    accents: tuple[str, ...] = ()
    latex: str = ""
    """Of a fraction, a root or an operator with its limits."""
    in_form: bool = False
    """Drawn by an included object, as figures are."""

    @property
    def middle(self) -> float:
        return (self.x0 + self.x1) / 2


class Rule(NamedTuple):
    """A thin horizontal line."""

    y: float
    x0: float
    x1: float
    in_form: bool = False


class Page(Struct):
    file: str
    number: int
    width: float
    height: float
    turns: int
    """Quarter turns, anticlockwise, of the text on the page as it is shown."""
    words: list[Word]
    rules: list[Rule]
    content: Content
    unreadable: Counter[str]
    """How many characters of each font have no meaning given, and were left out."""

    def locate(self, box: Box) -> Location:
        left, top, right, bottom = box
        width, height = self.width, self.height
        for _ in range(self.turns):
            left, top, right, bottom = top, width - right, bottom, width - left
            width, height = height, width
        box = round(left, 1), round(top, 1), round(right, 1), round(bottom, 1)
        return Location(self.file, page=self.number, box=box)


class Line(Struct, eq=False):
    """Words along one baseline, with their subscripts and superscripts."""

    words: list[Word]
    page: Page
    size: float
    y: float
    x0: float
    x1: float
    text: str = ""
    left: float = 0.0
    right: float = 0.0
    """The margins of the text around the line."""
    drop: float = 0.0
    """Font sizes down from the line above; 0 at the top of a column."""
    bold: bool = False
    """Bold throughout, as a heading is, and not for the sake of a vector."""

    @property
    def indent(self) -> float:
        return (self.x0 - self.left) / self.size

    @property
    def slack(self) -> float:
        """Font sizes left free before the right margin."""
        return (self.right - self.x1) / self.size

    def locate(self, x0: float, x1: float) -> Location:
        return self.page.locate((x0, self.y - 0.85 * self.size, x1, self.y + 0.25 * self.size))

    def part(self, words: list[Word]) -> "Line":
        """Some of the words, as a line of their own."""
        x0, x1 = words[0].x0, max(word.x1 for word in words)
        return replace(self, words=words, x0=x0, x1=x1, text=spell(words))


def spell(words: list[Word]) -> str:
    return "".join([" " + word.text if word.spaced else word.text for word in words]).lstrip()
