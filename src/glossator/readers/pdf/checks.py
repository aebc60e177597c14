"""Telling the user of text that is missing or may be wrong."""

import re
from collections import Counter, defaultdict

from glossator.document import Location
from glossator.errors import InputError
from glossator.readers.builder import Builder
from glossator.readers.pdf.page import Page, Word


def check_text(builder: Builder, pages: list[Page], name: str, cut_off: bool) -> None:
    """Refuse a file with no text, and warn of pages that have none. A scan may bear a stamp."""
    scans = [
        page.number for page in pages if page.content == "pictures" and _length(page.words) < 20
    ]
    if not any(page.words and page.number not in scans for page in pages):
        if cut_off:
            cause = "is cut off before its end: download it again"
        elif scans:
            cause = "is a scan with no text: run it through OCR, such as ocrmypdf"
        else:
            cause = "has no text that can be read: download it again, or run it through OCR"
        raise InputError(f"{name} {cause}")
    if cut_off:
        builder.warn("the file is cut off, so text may be missing", Location(name))
    # PDFium gives a page whose drawing cannot be decoded as an empty one, with no error.
    empty = [page.number for page in pages if page.content == "nothing"]
    recognised = [page.number for page in pages if page.content == "recognised"]
    for numbers, message in (
        (scans, "pictures with no text, which were not read"),
        (empty, "blank or damaged, with nothing to read"),
        (recognised, "scanned, so symbols may be missing or wrong"),
    ):
        if numbers:
            count = f"{len(numbers)} of {len(pages)} pages"
            builder.warn(f"{count}: {message}", Location(name, page=numbers[0]))


def _length(words: list[Word]) -> int:
    return sum(len(word.text) for word in words[:20])


def warn_of_fonts(builder: Builder, pages: list[Page], size: float) -> None:
    """A font that sets only lone Latin letters probably draws Greek ones."""
    first_use: dict[str, Page] = {}
    texts: dict[str, list[str]] = defaultdict(list)
    lost: Counter[str] = Counter()
    for page in reversed(pages):
        lost.update(page.unreadable)
        first_use |= dict.fromkeys(page.unreadable, page)
        for word in page.words:
            if word.font.doubtful and word.size > 0.85 * size:
                first_use[word.font.name] = page
                texts[word.font.name].append(word.text)
    for font, page in first_use.items():
        shown = re.sub(r"[^ -~]", "?", font) or "without a name"
        place = Location(page.file, page=page.number)
        if _are_lone_letters(texts[font]):
            builder.warn(f"the maths font {shown} is not known: its symbols may be wrong", place)
        elif lost[font]:
            message = f"the font {shown} does not say what {lost[font]} of its characters are"
            builder.warn(f"{message}: they were left out", place)


def _are_lone_letters(texts: list[str]) -> bool:
    lone = [text for text in texts if len(text) == 1]
    return len(lone) > 0.8 * len(texts) and any(text.isalpha() and text < "Ā" for text in lone)
