"""LaTeX maths in running text, told from prices and escaped brackets."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from glossator.document import JAPANESE
from glossator.readers.markup.displays import NUMBERED, UNNUMBERED

LONGEST = 10_000
"""Characters in one formula."""

_OPENER = re.compile(
    r"(?P<code>`+)|\$\$|\$`(?=[^`\n]+`\$)|\$|\\\\?[(\[]"
    rf"|\\begin\{{(?P<environment>(?:{NUMBERED}|{UNNUMBERED})\*?)\}}|\\."
)
_CLOSERS = {"$$": "$$", "$`": "`$", "$": "$", r"\(": r"\)", r"\[": r"\]"}
_CLOSERS |= {r"\\(": r"\\)", r"\\[": r"\\]"}
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_TEX = re.compile(r"\\[A-Za-z]|[_^=<>]")
_WORDS_IN_MATHS = re.compile(r"\\(?:text|mbox|math|operatorname)[a-z]*\s*\{[^{}]*\}|\\[A-Za-z]+")
_PROSE = re.compile(rf"\b(?:[A-Za-z][a-z]+[,.]?\s+){{3}}[A-Za-z][a-z]|[{JAPANESE}]{{5}}")
_WORD = re.compile(r"\s[A-Za-z][a-z]+\b")
_STARTS_LIKE_MATHS = re.compile(r"\\[A-Za-z]|[A-Za-z](?![A-Za-z])")


class Found(NamedTuple):
    start: int
    end: int
    kind: Literal["inline", "display", "unclosed"]
    latex: str


def find(text: str, dollars: bool = True, backticks: bool = False) -> Iterator[Found]:
    """With `backticks`, Markdown's code spans hold no maths."""
    closers = _Closers(text)
    at = 0
    while opener := _OPENER.search(text, at):
        at = opener.end()
        if opener["code"]:
            end = closers.find(opener[0], at) if backticks else None
            if end is not None and not _BLANK_LINE.search(text, at, end):
                at = end + len(opener[0])
        elif (dollars or opener[0] != "$") and (found := _maths(opener, closers)):
            yield found
            at = found.end


def unclosed_message(found: Found) -> str:
    return f"{found.latex} opens maths that is never closed; it is read as text"


class _Closers:
    """Remembers where each closer comes next, so that many openers cost one search."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._next: dict[str, int] = {}

    def find(self, closer: str, start: int) -> int | None:
        if self._next.get(closer, -1) < start:
            unescaped = r"(?<![^\\]\\)" if closer[0] == "$" else ""
            match = re.compile(unescaped + re.escape(closer)).search(self._text, start)
            self._next[closer] = match.start() if match else len(self._text) + LONGEST + 1
        return self._next[closer] if self._next[closer] - start <= LONGEST else None


def _maths(opener: re.Match[str], closers: _Closers) -> Found | None:
    text, mark, environment = opener.string, opener[0], opener["environment"]
    closer = rf"\end{{{environment}}}" if environment else _CLOSERS.get(mark)
    if closer is None:
        return None
    close = closers.find(closer, opener.end())
    if close is not None:
        start, end, body = opener.start(), close + len(closer), text[opener.end() : close]
        display = bool(environment) or mark[-1] == "[" or mark == "$$"
        if _is_maths(mark, body, display, text[max(0, start - 1) : start], text[end : end + 1]):
            latex = text[start:end] if environment else body
            return Found(start, end, "display" if display else "inline", latex)
    if (
        environment
        or mark == "$$"
        or (mark == "$" and _STARTS_LIKE_MATHS.match(text, opener.end()))
    ):
        return Found(*opener.span(), "unclosed", mark)
    return None


def _is_maths(mark: str, body: str, display: bool, before: str, after: str) -> bool:
    if not body.strip():
        return False
    has_prose = bool(_PROSE.search(_WORDS_IN_MATHS.sub("0", body)))
    if _BLANK_LINE.search(body):
        return display and not has_prose and bool(_TEX.search(body))
    if mark == "$":
        return _is_dollar_maths(body, has_prose, after)
    if mark[-1] == "[":  # Markdown also escapes the brackets of citations and units.
        alone = before in "\n" and after in "\n"
        return bool(re.search(r"=|\\[A-Za-z]", body) or (alone and re.search("[-+_^<>]", body)))
    return mark[-1] != "(" or not has_prose


def _is_dollar_maths(body: str, has_prose: bool, after: str) -> bool:
    opens_tight, closes_tight = not body[0].isspace(), not body[-1].isspace()
    if _TEX.search(body):
        is_price = body[0].isdigit() and after.isdigit()
        encloses = opens_tight and closes_tight and body[-1] != "("
        return not is_price and (encloses or not has_prose)
    if has_prose or body[0] in "/)" or (body.lstrip()[0].isdigit() and after.isdigit()):
        return False
    if opens_tight and closes_tight:
        return not (body[0].isdigit() and _WORD.search(body))
    return not _WORD.search(body) and (opens_tight == closes_tight or body.strip().isalpha())
