"""The title and the headings."""

import re

from glossator.readers.pdf.columns import is_long
from glossator.readers.pdf.lines import cells_of
from glossator.readers.pdf.page import Line
from glossator.readers.pdf.text import Text

_NUMBER = re.compile(
    r"(?:§? ?(?P<digits>(?:\d{1,2}|[A-Z](?=\.\d))(?:\.\d{1,2})*)\.?"
    r"|[IVX]{1,4}\.|(?P<letter>[A-H]\.))(?: \|)? ?(?=[A-Z\u3040-\u9fff])"
)
ABSTRACT = re.compile(
    r"(?:a ?b ?s ?t ?r ?a ?c ?t|概 ?要|要 ?旨|あらまし)(?: ?[:.—–：] ?|$)", re.IGNORECASE
)
REFERENCES = re.compile(
    r"(?:\d+\.? ?)?(?:references?(?: and notes| cited)?|bibliography|literature cited"
    r"|〔?(?:参 ?考|引 ?用)? ?文 ?献〕?):?",
    re.IGNORECASE,
)


def find_title(lines: list[Line], stated: str, text: Text) -> list[Line]:
    """The first page's large lines. A journal's name may be a little larger, but is shorter."""
    blocks: list[list[Line]] = []
    for line in lines:
        if line.page is not lines[0].page:
            break
        if blocks and line.size == blocks[-1][-1].size and 0 < line.drop < 2.2:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    large = [
        b for b in blocks if b[0].size > 1.1 * text.size and len(_letters(b)) > 3 and len(b) < 7
    ]
    large = [block for block in large if not _NUMBER.match(block[0].text)]
    wanted = re.sub(r"\W", "", stated).lower()
    largest = max((block[0].size for block in large), default=0)
    return max(
        (block for block in large if block[0].size > 0.85 * largest or _letters(block) == wanted),
        key=lambda block: (_letters(block) == wanted, len(_letters(block))),
        default=[],
    )


def _letters(lines: list[Line]) -> str:
    return re.sub(r"\W", "", "".join(line.text for line in lines)).lower()


def is_heading(line: Line, text: Text) -> bool:
    words, title = line.words, line.text
    if (
        len(title) > 130
        or line.size < 0.85 * text.size
        or (text.is_tight(line) and line.size <= text.size)
    ):
        return False
    if ABSTRACT.fullmatch(title) or REFERENCES.fullmatch(title):
        return True
    number = _NUMBER.match(title)
    if sum(map(str.isalpha, title)) < 2 or title[0].islower() or title[-1] in ",，、。．":
        return False
    if (title.endswith((".", ".”")) and len(words) > 6) or (
        line.slack < 1 and not number and is_long(line)
    ):
        return False
    if len(cells_of(line, 1.5)) > 1 + bool(number):
        return False
    if line.bold or line.size > 1.12 * text.size:
        return bool(number) or ((len(title) > 3 or not title.isascii()) and line.indent < 25)
    apart = all(word.font.name != text.font.name for word in words[1:]) or title.isupper()
    return bool(number) and apart and title[-1] != "."


def continues_heading(line: Line, first: Line, text: Text) -> bool:
    same = line.size == first.size and line.words[0].font == first.words[-1].font
    plain = line.words[0].font.name == text.font.name and line.size == text.size
    return same and not plain and text.is_tight(line) and not _NUMBER.match(line.text)


def level_of(line: Line, text: Text) -> int:
    if number := _NUMBER.match(line.text):
        return 2 if number["letter"] else (number["digits"] or "").count(".") + 1
    named = ABSTRACT.fullmatch(line.text) or REFERENCES.fullmatch(line.text)
    return 1 if named or line.size > 1.15 * text.size or line.text.isupper() else 2


def without_number(line: Line) -> Line:
    number = _NUMBER.match(line.text)
    return without_start(line, number.end()) if number else line


def without_start(line: Line, length: int) -> Line:
    """The line less the words in its first `length` characters."""
    count = used = 0
    for word in line.words:
        used += len(word.text) + (word.spaced and count > 0)
        if used > length:
            break
        count += 1
    return line.part(line.words[count:]) if 0 < count < len(line.words) else line
