"""mhchem and chemformula: formulae and reactions as plain Unicode, such as `H₂O`."""

import re

from glossator.readers.latex.characters import CHARACTERS, lowered, raised, symbol_table
from glossator.readers.latex.stream import Stream
from glossator.readers.latex.tokens import Token

_ARROWS = {"<=>>": "⇌", "<<=>": "⇌", "<=>": "⇌", "<->": "↔", "->": "→", "<-": "←", "*": "·"}
_ARROW = re.compile("|".join(map(re.escape, _ARROWS)))
_COMMAND = re.compile(r"\\[A-Za-z]+ ?|\\.|~")
_SCRIPT = re.compile(r"([\^_])(?:\{([^{}]*)\}|(\d*[-+](?![A-Za-z])|\d+|\w))")
_COUNT = re.compile(r"(?<=[A-Za-z)\]])\d+(?:\.\d+)?")
_CHARGE = re.compile(r"(?<=[A-Za-z)\]₀-₉])[-+](?=$|[\s(),/])")


def formula(stream: Stream, token: Token) -> str:
    stream.optional()
    text = _COMMAND.sub(_character, stream.word())
    text = _ARROW.sub(lambda match: _ARROWS[match[0]], text)
    text = _SCRIPT.sub(_script, text)
    text = _COUNT.sub(lambda match: lowered(match[0]), text)
    text = _CHARGE.sub(lambda match: raised(match[0]), text)
    return " ".join(re.sub("[{}^_]", "", text).split())


def isotope(stream: Stream, token: Token) -> str:
    mass = "".join(one.text for one in stream.optional() or ())
    stream.optional()
    return raised(mass).lstrip("^") + formula(stream, token)


def _character(match: re.Match[str]) -> str:
    name = match[0].strip()
    return CHARACTERS.get(name) or symbol_table().get(name, "")


def _script(match: re.Match[str]) -> str:
    text = match[2] or match[3] or ""
    return raised(text) if match[1] == "^" else lowered(text)
