"""An author's macro: how it takes its arguments and what it stands for."""

import re
from typing import Literal

from msgspec import Struct

from glossator.document import Location
from glossator.readers.latex.stream import Stream
from glossator.readers.latex.tokens import Token, Tokens, source_of

NO_VALUE, TRUE, FALSE = "\\NoValue", "\\BooleanTrue", "\\BooleanFalse"


class Parameter(Struct, frozen=True):
    kind: Literal["mandatory", "optional", "group", "script", "flag", "until", "prefix"]
    opening: str = "["
    closing: str = "]"
    default: Tokens | None = None


class Macro(Struct, frozen=True):
    body: Tokens
    parameters: tuple[Parameter, ...] = ()
    needs: frozenset[str] = frozenset()
    """The low-level commands in the body. It is expanded only if all of them are understood."""

    def expand(self, stream: Stream, place: Location) -> list[Token]:
        """The body, placed at the call, with arguments from `stream`."""
        arguments: list[Tokens] = []
        for parameter in self.parameters:
            if parameter.kind == "prefix":
                stream.take(parameter.opening)
            else:
                arguments.append(_argument(parameter, stream, place))
        result: list[Token] = []
        for token in self.body:
            text = token.text
            if token.kind != "parameter":
                result.append(Token(token.kind, " " if text == "\n" else text, place, token.spaced))
            elif text.startswith("##"):
                result.append(Token("parameter", text[text.count("#") // 2 :], place))
            elif text != "#" and int(text[1]) <= len(arguments):
                result += arguments[int(text[1]) - 1]
        return result


def _argument(parameter: Parameter, stream: Stream, place: Location) -> Tokens:
    found: Tokens | None
    match parameter.kind:
        case "mandatory":
            return stream.argument()
        case "flag":
            return [Token("command", TRUE if stream.take(parameter.opening) else FALSE, place)]
        case "until":
            found = stream.until(parameter.closing)
            return stream.argument() if found is None else found
        case "group":
            found = stream.argument() if stream.at_group() else None
        case "script":
            found = stream.argument() if stream.take(parameter.opening) else None
        case _:
            found = stream.optional(parameter.opening, parameter.closing)
    if found is not None:
        return found
    if parameter.default is None:
        return [Token("command", NO_VALUE, place)]
    return Macro(parameter.default).expand(stream, place)


def counted_parameters(stream: Stream) -> tuple[Parameter, ...]:
    """The `[2][default]` of `\\newcommand`."""
    count = source_of(stream.optional() or ())
    parameters = [Parameter("mandatory")] * (int(count) if re.fullmatch("[0-9]", count) else 0)
    if parameters and (default := stream.optional()) is not None:
        parameters[0] = Parameter("optional", default=default)
    return tuple(parameters)


def pattern_parameters(stream: Stream) -> tuple[Parameter, ...]:
    """The `(#1,#2)` of `\\def`."""
    parameters: list[Parameter] = []
    while (token := stream.peek()) and token.kind not in ("{", "}", "par"):
        text = token.text.strip()
        if not (text and stream.take(text)):
            stream.single()
        if token.kind == "parameter":
            parameters.append(Parameter("mandatory"))
        elif parameters and parameters[-1].kind == "mandatory":
            parameters[-1] = Parameter("until", closing=text)
        else:
            parameters.append(Parameter("prefix", text))
    return tuple(parameters)


def xparse_parameters(specification: Tokens) -> tuple[Parameter, ...]:
    """The `s O{default} m` of `\\NewDocumentCommand`."""
    stream = Stream(specification)
    parameters: list[Parameter] = []
    while token := stream.single():
        letter = token.text
        if letter == ">":
            stream.argument()
        elif letter in ("s", "t"):
            parameters.append(Parameter("flag", "*" if letter == "s" else stream.word()))
        elif letter in ("m", "v"):
            parameters.append(Parameter("mandatory"))
        elif letter in ("e", "E"):
            marks = stream.word()
            parameters += [Parameter("script", mark) for mark in marks]
        elif letter.lower() in ("o", "d", "r", "g"):
            ends = (stream.word(), stream.word()) if letter in "dDrR" else ("[", "]")
            default = stream.argument() if letter.isupper() else None
            parameters.append(Parameter("group" if letter in "gG" else "optional", *ends, default))
    return tuple(parameters)
