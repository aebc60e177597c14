"""Pages of words and rules, out of PDFium."""

import ctypes
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from glossator.document import Location
from glossator.errors import InputError
from glossator.readers.builder import Builder
from glossator.readers.pdf import native
from glossator.readers.pdf.page import Content, Page, Rule
from glossator.readers.pdf.words import Frame, WordReader

MAX_PAGES = 3000
MAX_PAGE_CHARACTERS = 100_000
_MAX_FORM_DEPTH = 3

_PDFIUM = threading.Lock()  # the library is not safe for two threads at once


def read_pages(builder: Builder, data: bytes, name: str) -> tuple[list[Page], str]:
    """The pages that can be read, and the title in the file's properties."""
    with _PDFIUM, closing(_open(data, name)) as document:
        if len(document) > MAX_PAGES:
            raise InputError(f"{name} has more than {MAX_PAGES} pages: split it into parts")
        pages = []
        for number in range(1, len(document) + 1):
            try:
                with closing(document[number - 1]) as page:
                    pages.append(_read_page(page, name, number))
            except pdfium.PdfiumError:
                builder.warn("the page is damaged and was not read", Location(name, page=number))
            except InputError as error:
                builder.warn(str(error), Location(name, page=number))
        return pages, _title(document)


def _open(data: bytes, name: str) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            cause = "is locked: open it with its password and save a copy without one"
        elif b"%PDF" not in data[:1024]:
            cause = "is not a PDF file: download it again"
        elif is_cut_off(data):
            cause = "is cut off before its end: download it again"
        else:
            cause = "is damaged: download it again, or print it to a new PDF"
        raise InputError(f"{name} {cause}") from error


def is_cut_off(data: bytes) -> bool:
    return b"%%EOF" not in data.rstrip(b"\0")[-2048:]


def _title(document: pdfium.PdfDocument) -> str:
    try:
        return str(document.get_metadata_value("Title"))
    except UnicodeDecodeError:
        return ""


def _read_page(page: pdfium.PdfPage, name: str, number: int) -> Page:
    handle = native.address(page.raw)
    objects = [native.page_object(handle, i) for i in range(raw.FPDFPage_CountObjects(page))]
    kinds = list(map(native.object_type, objects))
    _keep_inkless_text(objects, kinds)
    with closing(page.get_textpage()) as text:
        count = text.count_chars()
        if count > MAX_PAGE_CHARACTERS:
            raise InputError(f"the page has over {MAX_PAGE_CHARACTERS} characters and was not read")
        turns = _direction(text, count)
        frame = Frame.of(page.get_bbox(), turns)
        reader = WordReader(native.address(text.raw), frame, set(objects))
        words = reader.read(count)
    rules = sorted(_rules(objects, kinds, frame, pdfium.PdfMatrix(), 0))
    shown = (turns - page.get_rotation() // 90) % 4
    content = _content(objects, kinds)
    return Page(
        name, number, frame.width, frame.height, shown, words, rules, content, reader.unreadable
    )


def _content(objects: list[int], kinds: list[int]) -> Content:
    if raw.FPDF_PAGEOBJ_IMAGE not in kinds and raw.FPDF_PAGEOBJ_FORM not in kinds:
        return "drawn" if objects else "nothing"
    modes = Counter(map(native.object_mode, objects[:: len(objects) // 20 + 1]))
    hidden = modes[raw.FPDF_TEXTRENDERMODE_INVISIBLE] > modes[raw.FPDF_TEXTRENDERMODE_FILL]
    return "recognised" if hidden else "pictures"


def _keep_inkless_text(objects: list[int], kinds: list[int]) -> None:
    """PDFium skips text of no width, and a lone character has none if its font is not at hand.

    Japanese papers seldom embed their fonts, and such a particle often stands between two
    symbols. An outline gives it a width.
    """
    bounds = (ctypes.c_float * 4)()
    slots = native.slots(bounds)
    for handle, kind in zip(objects, kinds, strict=True):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            native.object_bounds(handle, *slots)
            if bounds[2] - bounds[0] < 0.01:
                native.object_set_mode(handle, raw.FPDF_TEXTRENDERMODE_STROKE)
                native.object_transform(handle, 1, 0, 0, 1, 0, 0)


def _direction(text: pdfium.PdfTextPage, count: int) -> int:
    """The quarter turns of most of the text: a wide table may lie on its side."""
    votes: Counter[int] = Counter()
    matrix = raw.FS_MATRIX()
    for index in range(0, count, count // 40 + 1):
        if not raw.FPDFText_IsGenerated(text, index) and raw.FPDFText_GetMatrix(
            text, index, matrix
        ):
            across = abs(matrix.a) >= abs(matrix.b)
            votes[(0 if matrix.a > 0 else 2) if across else (1 if matrix.b > 0 else 3)] += 1
    return votes.most_common(1)[0][0] if votes else 0


def _rules(
    objects: list[int], kinds: list[int], frame: Frame, matrix: Any, depth: int
) -> Iterator[Rule]:
    bounds = (ctypes.c_float * 4)()
    slots = native.slots(bounds)
    for handle, kind in zip(objects, kinds, strict=True):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            continue
        native.object_bounds(handle, *slots)
        x0, top, x1, bottom = frame.box(*(matrix.on_rect(*bounds) if depth else bounds))
        if kind != raw.FPDF_PAGEOBJ_FORM:
            if bottom - top < 2 and x1 - x0 > 2.5:
                yield Rule((top + bottom) / 2, x0, x1, depth > 0)
        elif depth < _MAX_FORM_DEPTH and bottom - top > 0.7 * frame.height:
            # A form as tall as this is a whole page inside another, and no figure.
            inner = [native.form_object(handle, i) for i in range(native.form_size(handle))]
            own = (ctypes.c_float * 6)()
            native.object_matrix(handle, ctypes.addressof(own))
            moved = pdfium.PdfMatrix(*own).multiply(matrix)
            yield from _rules(inner, list(map(native.object_type, inner)), frame, moved, depth + 1)
