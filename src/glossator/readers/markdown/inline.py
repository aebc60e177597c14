"""The text of one Markdown paragraph, heading or cell as styled pieces."""

import re
from collections.abc import Sequence

from markdown_it.token import Token

from glossator.document import Location
from glossator.readers.markup.citations import CITATION
from glossator.readers.markup.masked import ENTRY, MaskedText
from glossator.readers.markup.styled import Piece, Style, Text

_KEY = r"-?@\w(?:[\w:./-]*\w)?"
_REFERENCE = re.compile(
    rf"\[[^\[\]@]{{0,40}}(?<![\w.]){_KEY}[^\[\]]{{0,200}}\]|(?<![^\s(])[+*!]?{_KEY}"
    r"|\\(?:eqref|ref|cite[pt]?)\{[^{}]*\}"
)
_CROSS_REFERENCE = re.compile(r"@((eq|fig|tbl|sec):[\w:.-]*\w)")
_NAMES = {"eq": "Eq.", "fig": "Figure", "tbl": "Table", "sec": "Section"}
_NAMED = re.compile(r"(?:equation|figure|table|section|eq\.|fig\.)s? $", re.IGNORECASE)
_HIDDEN = re.compile(r"\{(?:[#.][A-Za-z][^{}]{0,200}|-|width=[^{}]{0,40})\}|\[\^[^\[\]\s]+\]")
_NUMBERED_CITATION = re.compile(r"(?<=[a-z.] )\[[1-9]\d{0,2}(?:[,–-] ?\d{1,3})*\]")
_PANDOC_SCRIPT = re.compile(r"([~^])(?:[^\s~^()/]|(?<=\d)/){1,20}\1")
_TAG = re.compile(r"<(/?)(\w+)")
_TAGS = {"em": "i", "strong": "b", "var": "i"}


def lines(
    tokens: Sequence[Token], source: MaskedText, index: int
) -> list[tuple[bool, list[Piece]]]:
    """The pieces of each line, from line `index` on, and whether it opens with `$x$:`."""
    found: list[tuple[bool, list[Piece]]] = [(False, [])]
    open_tags: set[str] = set()
    place = source.place(index)
    for token in tokens:
        pieces = found[-1][1]
        style = _style(open_tags)
        if token.type in ("softbreak", "hardbreak"):
            pieces.append(Text("\n", place))
            index += 1
            place = source.place(index)
            found.append((False, []))
        elif token.type == "text":
            if not pieces and ENTRY.match(token.content):
                found[-1] = True, pieces
            pieces += _text(token.content, source, place, style)
        elif token.type == "code_inline":
            pieces.append(Text(token.content, place, Style(code=True)))
        elif token.type == "html_inline":
            index += token.content.count("\n")
            if (tag := _TAG.match(token.content)) and tag[2].lower() == "br":
                pieces.append(Text(" ", place))
            elif tag:
                _turn(open_tags, tag[2].lower(), on=not tag[1])
        elif token.nesting:
            _turn(open_tags, token.tag, on=token.nesting > 0)
    return found


def _turn(open_tags: set[str], tag: str, on: bool) -> None:
    (open_tags.add if on else open_tags.discard)(_TAGS.get(tag, tag))


def _style(tags: set[str]) -> Style:
    style = Style(italic="i" in tags, bold="b" in tags, code="code" in tags)
    if "sub" in tags or "sup" in tags:
        return style._replace(script="_" if "sub" in tags else "^")
    return style


def _text(text: str, source: MaskedText, place: Location, style: Style) -> list[Piece]:
    text = _REFERENCE.sub(lambda match: _reference(match, source), _HIDDEN.sub("", text))
    text = _NUMBERED_CITATION.sub(CITATION, text)
    pieces: list[Piece] = []
    at = 0
    for script in _PANDOC_SCRIPT.finditer(text):
        pieces += source.pieces(text[at : script.start()], place, style)
        raised = style._replace(script="^" if script[0][0] == "^" else "_")
        pieces += source.pieces(script[0][1:-1], place, raised)
        at = script.end()
    return [*pieces, *source.pieces(text[at:], place, style)]


def _reference(match: re.Match[str], source: MaskedText) -> str:
    written, numbers = match[0], source.displays.numbers
    if command := re.fullmatch(r"\\(eq)?ref\{(.*)\}", written):
        number = numbers.get(command[2], "1")
        return f"({number})" if command[1] else number
    if cross := _CROSS_REFERENCE.search(written.lower()):
        is_named = _NAMED.search(match.string[max(0, match.start() - 12) : match.start()])
        return ("" if is_named else f"{_NAMES[cross[2]]} ") + numbers.get(cross[1], "1")
    return CITATION
