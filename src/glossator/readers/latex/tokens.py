"""LaTeX source as tokens that know their file and line."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from glossator.document import JAPANESE, Location

Kind = Literal[
    "text",
    "literal",  # text in which nothing is special, as in \verb
    "space",
    "par",
    "command",
    "builtin",  # a command that keeps LaTeX's meaning even if the author redefines it
    "parameter",
    "{",
    "}",
    "[",
    "]",
    "$",
    "&",
    # Made by the expander.
    "begin",
    "end",
    # Made by the parser; these have a body.
    "group",
    "environment",
    "inline",
    "display",
]

Warn = Callable[[str, Location | None], None]


class Token(Struct):
    kind: Kind
    text: str
    place: Location
    spaced: bool = False
    """Whether white space followed a command."""
    body: "Sequence[Token]" = ()
    depth: int = 0
    """How many glossary entries, one within another, it came out of."""


Tokens = Sequence[Token]

VERBATIM = frozenset(
    [
        "verbatim",
        "Verbatim",
        "BVerbatim",
        "LVerbatim",
        "SaveVerbatim",
        "VerbatimOut",
        "spverbatim",
        "boxedverbatim",
        "verbatimtab",
        "lstlisting",
        "minted",
        "alltt",
        "comment",
        "filecontents",
        "luacode",
        "pycode",
        "tcblisting",
        "CCSXML",
        "markdown",
    ]
)
_NEW_VERBATIM = re.compile(
    r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|excludecomment|newtcblisting)\s*\{(\w+)\}"
)
_LINE_END = r"(?:\n(?![ \t]*\n)[ \t]*)?"
_SINGLE: dict[str, Kind] = {"{": "{", "}": "}", "[": "[", "]": "]", "$": "$", "&": "&"}


def commands(names: str) -> frozenset[str]:
    """The names, with a backslash each."""
    return frozenset("\\" + name for name in names.split())


def source_of(tokens: Iterable[Token]) -> str:
    """Tokens as they were typed, near enough for a key, a name or a number."""
    return "".join(map(_source, tokens)).strip()


def _source(token: Token) -> str:
    inside = "".join(map(_source, token.body))
    if token.kind == "group":
        return f"{{{inside}}}"
    return inside if token.body else token.text + " " * token.spaced


def braced(tokens: Iterable[Token], place: Location) -> list[Token]:
    return [Token("{", "{", place), *tokens, Token("}", "}", place)]


def declared_verbatim(source: str) -> frozenset[str]:
    """The environments that a file declares to be listings or comments."""
    return frozenset(_NEW_VERBATIM.findall(source))


@lru_cache(maxsize=16)
def _pattern(verbatim: frozenset[str]) -> re.Pattern[str]:
    return re.compile(
        r"(?P<text>[^\\{}\[\]$&#%~\n]+)|(?P<single>[{}\[\]$&])"
        r"|(?P<par>\n(?:[ \t]*\n)+[ \t]*)|(?P<newline>\n[ \t]*)"
        rf"|(?P<comment>%[^\n]*{_LINE_END}|\\ExplSyntaxOn\b(?s:.*?)(?:\\ExplSyntaxOff|\Z))"
        rf"|(?P<listing>\\begin ?\{{(?P<name>(?:{'|'.join(sorted(verbatim))})\*?)\}}(?!\}})"
        r"(?s:.*?)(?:(?P<closed>\\end ?\{(?P=name)\})|\Z))"
        r"|(?P<verb>\\(?:[vV]erb\*?|lstinline(?:\[[^\]\n]{0,200}\])?|mintinline\{\w+\})"
        r"(?:\{(?P<inside>[^{}\n]*)\}|(?P<mark>[^\sA-Za-z{}\\])(?P<code>.{0,500}?)(?P=mark)))"
        r"|(?P<link>(?P<linker>\\(?:url|href|nolinkurl))\{(?!#\d)(?P<address>[^{}\\\n]*)\})"
        rf"|(?P<word>(?P<command>\\(?:[A-Za-z@]+|[{JAPANESE}]+))[ \t]*{_LINE_END})"
        r"|(?P<symbol>\\.?|~)|(?P<parameter>#+[1-9]?)"
    )


def tokenize(
    source: str, file: str, warn: Warn, verbatim: frozenset[str] = VERBATIM
) -> list[Token]:
    """Comments and listings are dropped here, since no macro can act on them."""
    tokens: list[Token] = []
    line = 1
    place = Location(file, line)
    for match in _pattern(verbatim).finditer(source):
        kind, text = match.lastgroup, match[0]
        if kind == "text":
            tokens.append(Token("text" if text.strip(" \t") else "space", text, place))
        elif kind == "single":
            tokens.append(Token(_SINGLE[text], text, place))
        elif kind == "word":
            name = match["command"]
            tokens.append(Token("command", name, place, name != text))
        else:
            tokens += _rarer(match, place, warn)
        if "\n" in text:
            line += text.count("\n")
            place = Location(file, line)
    return tokens


def _rarer(match: re.Match[str], place: Location, warn: Warn) -> list[Token]:
    match match.lastgroup:
        case "newline":
            return [Token("space", "\n", place)]
        case "par":
            return [Token("par", "\n", place)]
        case "symbol":
            return [Token("command", match[0].replace("\t", " "), place)]
        case "parameter":
            return [Token("parameter", match[0], place)]
        case "verb":
            return [Token("literal", match["inside"] or match["code"] or "", place)]
        case "link":
            address = Token("literal", match["address"], place)
            return [Token("command", match["linker"], place), *braced([address], place)]
        case "listing" if not match["closed"]:
            warn(f"\\begin{{{match['name']}}} never ends, so the rest of the file is lost", place)
    return []
