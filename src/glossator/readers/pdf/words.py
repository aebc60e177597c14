"""A page's characters as words, with their fonts repaired."""

import ctypes
import re
import unicodedata
from collections import Counter
from itertools import groupby, pairwise, repeat
from typing import NamedTuple

from glossator.document import Box
from glossator.readers.pdf import encodings, native
from glossator.readers.pdf.fonts import Font, describe, plain_letter
from glossator.readers.pdf.page import AXIS, Word
from glossator.readers.pdf.signs import ACCENTS, NEGATION

_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_SOFT_HYPHEN = "\x02"  # PDFium's mark for any hyphen that ends a line
_SPACE = " \t\r\n\xa0\u2002-\u200b\u202f\u3000"
_BIG = "∑∏∫∬∭∮√"
_MARKS = re.escape("".join(ACCENTS) + NEGATION)
_PAIR = "[\ud800-\udbff][\udc00-\udfff]"
_STYLED = re.compile("[\U0001d400-\U0001d7ffℎℬℰℱℋℐℒℳℛℂℍℕℙℚℝℤ]")
_APART = f"{_MARKS}{_BIG}⎛-⎮\ud800-\udfff\ue000-\uf8ff{_STYLED.pattern[1:-1]}"
_WORD = re.compile(f"[^{_SPACE}{_APART}]+|{_PAIR}|[^{_SPACE}]")
_CHARACTER = re.compile(f"{_PAIR}|[^{_SPACE}]")
_UNUSUAL = re.compile(f"[\x00-\x1f\xadφϕµ∆\u2126\u2010\u2011\ufb00-\ufb06\ufffe{_APART}]")
_PIECES = "⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎪⎫⎬⎭⎮⌠⌡⎷"
_SAME = str.maketrans(
    {"µ": "μ", "∆": "Δ", "\u2126": "Ω", "\u2010": "-", "\u2011": "-", "\xad": "-", "\ufffe": "-"}
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
)
_TEXT_REPAIRS = str.maketrans(
    encodings.TEX_LIGATURES | encodings.PRIVATE_SYMBOL | {_SOFT_HYPHEN: "-"}
)
_UNREADABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ue000-\uf8ff\ufffd]")


class Frame(NamedTuple):
    """From PDF coordinates to ours: x is `a*X + b*Y + e`, and y is `c*X + d*Y + f`."""

    a: int
    b: int
    c: int
    d: int
    e: float
    f: float
    width: float
    height: float

    @classmethod
    def of(cls, bounds: Box, turns: int) -> "Frame":
        left, bottom, right, top = bounds
        wide, tall = right - left, top - bottom
        return [
            cls(1, 0, 0, -1, -left, top, wide, tall),
            cls(0, 1, 1, 0, -bottom, -left, tall, wide),
            cls(-1, 0, 0, 1, right, -bottom, wide, tall),
            cls(0, -1, -1, 0, top, right, tall, wide),
        ][turns]

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        a, b, c, d, e, f, _, _ = self
        x0, x1 = a * left + b * bottom + e, a * right + b * top + e
        y0, y1 = c * left + d * bottom + f, c * right + d * top + f
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


class WordReader:
    """Asks PDFium for the places of words rather than characters, which is what makes it quick."""

    def __init__(self, handle: int, frame: Frame, top_level: set[int]) -> None:
        self._handle, self._frame, self._top_level = handle, frame, top_level
        self._fonts: dict[int, tuple[Font, encodings.Table]] = {}
        self._doubles = (ctypes.c_double * 4)()
        self._double_slots = native.slots(self._doubles)
        self._floats = (ctypes.c_float * 6)()
        self._float_slot = ctypes.addressof(self._floats)
        self._far_side = {(1, 0): 2, (0, 1): 1, (-1, 0): 0, (0, -1): 3}[frame.a, frame.b]
        self._words: list[Word] = []
        self._text = ""
        self.unreadable: Counter[str] = Counter()

    def read(self, count: int) -> list[Word]:
        codes = map(native.character, repeat(self._handle), range(count))
        self._text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
        start = 0
        for owner, run in groupby(map(native.character_object, repeat(self._handle), range(count))):
            end = start + len(list(run))
            if owner and self._text[start:end].strip(" \r\n"):
                self._read_object(owner, start, end)
            start = end
        return self._words

    def _read_object(self, owner: int, start: int, end: int) -> None:
        handle, text, doubles, floats = self._handle, self._text, self._doubles, self._floats
        a, b, c, d, e, f, width, height = self._frame
        font, table, size = self._style(owner, start + (text[start] == " "))
        if size < 1:
            return
        in_form = owner not in self._top_level
        x_slot, y_slot = self._double_slots[:2]
        far_side = self._far_side
        unusual = font.maths or table or _UNUSUAL.search(text, start, end)
        spans = [m.span() for m in (_CHARACTER if font.maths else _WORD).finditer(text, start, end)]
        if not font.maths and (font.italic or len(spans) < 4):
            spans = [part for span in spans for part in self._unspread(*span, size)]
        for first, after in spans:
            native.character_origin(handle, first, x_slot, y_slot)
            native.character_cell(handle, after - 1, self._float_slot)
            across, up = doubles[0], doubles[1]
            x0, y = a * across + b * up + e, c * across + d * up + f
            if not (-size < x0 < width and 0 < y < height):
                continue
            x1 = (a + b) * floats[far_side] + e
            word = Word(
                text[first:after], font, size, x0, x1, y, text[first - 1] == " ", in_form=in_form
            )
            if unusual:
                self._repair(word, table, first)
            if word.text:
                self._words.append(word)

    def _unspread(self, start: int, end: int, size: float) -> list[tuple[int, int]]:
        """Equation editors draw all the letters of one font at once, leaving gaps for the rest."""
        if not 1 < end - start < 6 or max(self._text[start:end]) > "\u2fff":
            return [(start, end)]
        cuts, edge = [], -1e9
        for index in range(start, end):
            native.character_cell(self._handle, index, self._float_slot)
            sign = self._frame.a + self._frame.b
            if sign * self._floats[(self._far_side + 2) % 4] - edge > 0.14 * size:
                cuts.append(index)
            edge = sign * self._floats[self._far_side]
        return list(pairwise([*cuts, end]))

    def _style(self, owner: int, index: int) -> tuple[Font, encodings.Table, float]:
        """The size is 0 for text that runs another way than the page's."""
        handle = native.object_font(owner)
        if handle not in self._fonts:
            name = ctypes.create_string_buffer(256)
            native.font_name(handle, ctypes.addressof(name), len(name))
            flags = max(0, native.font_flags(handle))
            styles = bool(flags & _ITALIC_FLAG), bool(flags & _BOLD_FLAG)
            self._fonts[handle] = describe(name.value.decode("latin-1"), *styles)
        font, table = self._fonts[handle]
        native.character_matrix(self._handle, index, self._float_slot)
        xx, xy, yx, yy = self._floats[:4]
        a, b, c, d = self._frame[:4]
        scale = native.character_size(self._handle, index)
        forward, tall = (a * xx + b * xy) * scale, abs((c * yx + d * yy) * scale)
        if abs((c * xx + d * xy) * scale) >= 0.05 * forward:
            return font, table, 0
        if abs((a * yx + b * yy) * scale) > 0.1 * tall:
            font = font._replace(italic=True)
        # A bracket may be stretched upwards; its width still has the size of its formula.
        return font, table, round(forward if tall > 1.3 * forward else tall, 1)

    def _repair(self, word: Word, table: encodings.Table, index: int) -> None:
        text, font = word.text, word.font
        if text[0] >= "\ud800":
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if text in table:
            text = table[text]
        elif font.big or text in _PIECES:
            text = text if text in "()[]{}⟨⟩|ˆ˜\u0302\u0303" + _BIG else ""
        elif font.maths and text < " ":
            x0, top, x1, bottom = self._ink(index)
            text = encodings.sign_by_shape((x1 - x0) / word.size, (bottom - top) / word.size)
        elif _STYLED.match(text):
            text, word.font = plain_letter(text, font)
        else:
            text = "".join([table.get(character, character) for character in text])
            text, lost = _UNREADABLE.subn("", text.translate(_TEXT_REPAIRS))
            if lost and not table and not word.in_form:
                self.unreadable[font.name] += lost
        word.text = text = text.translate(_SAME)
        if text in ("φ", "ϕ"):  # fonts disagree on which is which: TeX's \phi is the tall one
            _, top, _, bottom = self._ink(index)
            word.text = "ϕ" if bottom - top > 0.78 * word.size else "φ"
        elif text in ACCENTS:
            word.x0, top, word.x1, bottom = self._ink(index)
            word.y = (top + bottom) / 2
        elif text and (font.big or text in _BIG):
            _, top, _, bottom = self._ink(index)
            word.y, word.reach = (top + bottom) / 2 + AXIS * word.size, (bottom - top) / 2

    def _ink(self, index: int) -> Box:
        native.character_ink(self._handle, index, *self._double_slots)
        left, right, bottom, top = self._doubles
        return self._frame.box(left, bottom, right, top)
