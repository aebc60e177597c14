"""The commands that define macros and environments, and those that use an environment."""

from collections.abc import Callable

from glossator.readers.latex.characters import symbol_table
from glossator.readers.latex.expander import Expander, Primitive
from glossator.readers.latex.macros import (
    Macro,
    Parameter,
    counted_parameters,
    pattern_parameters,
    xparse_parameters,
)
from glossator.readers.latex.stream import Stream, split_at
from glossator.readers.latex.tokens import Token, Tokens, braced, commands, source_of
from glossator.readers.latex.vocabulary import (
    ANNOUNCED,
    DECLARATIONS,
    LOW_LEVEL,
    MATHS_WITH_ARGUMENT,
    PROTECTED,
    PROTECTED_ENVIRONMENTS,
    each,
)

_Parameters = Callable[[Stream], tuple[Parameter, ...]]

_LOCAL = commands("def renewcommand")
# Environments that definitions open as `\list` and close as `\endlist`.
_BARE = "list trivlist itemize enumerate description equation align eqnarray tabular tabularx"


def define(expander: Expander, name: str, body: Tokens, parameters: tuple[Parameter, ...]) -> None:
    if name in ANNOUNCED and body:
        place = body[0].place
        expander.stream.push([Token("command", name + "=", place), *braced(body, place)])
    # An empty `\le` or `\vec` is a stub, and would take the meaning out of the maths.
    stub = not body and (name in MATHS_WITH_ARGUMENT or name in symbol_table())
    if name.startswith("\\") and not (stub or name in PROTECTED or name in ANNOUNCED):
        used = (token.text for token in body if token.kind == "command")
        needs = frozenset(one for one in used if ("@" in one and one != "\\@") or one in LOW_LEVEL)
        expander.macros[name] = Macro(body, parameters, needs)


def _name(expander: Expander) -> str:
    expander.stream.take("*")
    name = expander.stream.argument()
    if any(token.text == "\\csname" for token in name):
        inside = [token for token in name if token.kind != "command"]
        return "\\" + source_of(inside)
    return source_of(name)


def _command(read_parameters: _Parameters) -> Primitive:
    def run(expander: Expander, token: Token) -> None:
        name = _name(expander)
        parameters = read_parameters(expander.stream)
        body = expander.stream.argument()
        if token.text in ("\\edef", "\\xdef") and not parameters:
            body = expander.expand(body)
        # Only a redefinition ends with its group: a new macro may sit in a hook that is not known.
        if token.text in _LOCAL and (name in expander.macros or name in symbol_table()):
            expander.shadow(name)
        if not (token.text.lower().startswith("\\provide") and name in expander.macros):
            define(expander, name, body, parameters)

    return run


def _environment(read_parameters: _Parameters) -> Primitive:
    def run(expander: Expander, token: Token) -> None:
        name = _name(expander)
        parameters = read_parameters(expander.stream)
        opening = expander.stream.argument()
        # An environment that takes its body as an argument is cut in two there.
        closing: Tokens
        if token.text.endswith("Environ"):
            opening, closing, *_ = *split_at(opening, "\\BODY"), ()
        else:
            closing = expander.stream.argument()
            last = f"#{len(parameters) + 1}"
            if any(one.text == last for one in opening):
                opening, after, *_ = split_at(opening, last)
                closing = [*after, *closing]
        if name.rstrip("*") not in PROTECTED_ENVIRONMENTS:
            define(expander, "\\" + name, opening, parameters)
            define(expander, "\\end" + name, closing, ())

    return run


def _xparse(stream: Stream) -> tuple[Parameter, ...]:
    return xparse_parameters(stream.argument())


def _let(expander: Expander, token: Token) -> None:
    name = _name(expander)
    expander.stream.take("=")
    old = expander.stream.argument() if token.text != "\\let" else [expander.stream.single()]
    if not old or not (first := old[0]) or name in PROTECTED:
        return
    if first.text in ("\\relax", "\\undefined", "\\@undefined"):
        expander.macros.pop(name, None)
    elif first.text in expander.macros:
        expander.macros[name] = expander.macros[first.text]
    elif first.text in expander.switches:
        expander.switches[name] = expander.switches[first.text]
        expander.primitives[name] = expander.primitives[first.text]
    elif first.kind == "command":
        expander.macros[name] = Macro([Token("builtin", first.text, first.place)])
    elif first.kind == "text":
        expander.macros[name] = Macro([first])


def _operator(expander: Expander, token: Token) -> None:
    name = _name(expander)
    body = braced(expander.stream.argument(), token.place)
    define(expander, name, [Token("builtin", "\\operatorname", token.place), *body], ())


def _paired_delimiter(expander: Expander, token: Token) -> None:
    name = _name(expander)
    left, right = expander.stream.argument(), expander.stream.argument()
    body = [*left, Token("parameter", "#3", token.place), *right]
    parameters = Parameter("flag", "*"), Parameter("optional"), Parameter("mandatory")
    define(expander, name, body, parameters)


def _csname(expander: Expander, token: Token) -> None:
    name = source_of(expander.expand(expander.stream.until("\\endcsname") or ()))
    expander.stream.push([Token("command", "\\" + name, token.place)])


def _expandafter(expander: Expander, token: Token) -> None:
    stream = expander.stream
    first, second = stream.single(), stream.peek()
    if second and second.text == "\\csname":
        stream.single()
        _csname(expander, second)
    elif second and (macro := expander.macro(second.text)):
        stream.single()
        expander.call(macro, second)
    stream.push([first] if first else [])


def _declare(expander: Expander, token: Token) -> None:
    """Set a declaration aside, so that it is read before the text and with the final macros."""
    stream, kept = expander.stream, expander.declarations
    kept.append(Token("command", token.text + "=", token.place))
    stream.take("*")
    for letter in DECLARATIONS[token.text]:
        argument = stream.argument() if letter == "m" else stream.optional()
        kept += braced(argument or (), token.place)


def environment_edge(expander: Expander, token: Token, name: str) -> None:
    """`\\begin{name}` or `\\end{name}`: the author's code if there is any, else one token."""
    opening, closing = expander.macro("\\" + name), expander.macro("\\end" + name)
    if opening and closing and name.rstrip("*") not in PROTECTED_ENVIRONMENTS:
        called = "\\" + name if token.text == "\\begin" else "\\end" + name
        macro = opening if token.text == "\\begin" else closing
        expander.call(macro, Token("command", called, token.place))
    else:
        expander.output.append(
            Token("begin" if token.text == "\\begin" else "end", name, token.place)
        )


def _bare_edge(expander: Expander, token: Token) -> None:
    name = token.text[1:].removeprefix("end")
    expander.output.append(Token("begin" if name == token.text[1:] else "end", name, token.place))


def _global(expander: Expander, token: Token) -> None:
    if expander.stream.take("\\def"):
        expander.stream.push([Token("builtin", "\\gdef", token.place)])


def _nothing(expander: Expander, token: Token) -> None:
    pass


PRIMITIVES: dict[str, Primitive] = {
    **each(
        "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd"
        " providerobustcmd",
        _command(counted_parameters),
    ),
    **each("def gdef edef xdef", _command(pattern_parameters)),
    **each(
        "NewDocumentCommand RenewDocumentCommand ProvideDocumentCommand DeclareDocumentCommand"
        " NewExpandableDocumentCommand",
        _command(_xparse),
    ),
    **each(
        "newenvironment renewenvironment NewEnviron RenewEnviron", _environment(counted_parameters)
    ),
    **each(
        "NewDocumentEnvironment RenewDocumentEnvironment DeclareDocumentEnvironment",
        _environment(_xparse),
    ),
    **each("let LetLtxMacro NewCommandCopy", _let),
    **each("long protected protect noexpand relax makeatletter makeatother", _nothing),
    **dict.fromkeys(DECLARATIONS, _declare),
    **dict.fromkeys(commands(_BARE), _bare_edge),
    **{"\\end" + name: _bare_edge for name in _BARE.split()},
    "\\DeclareMathOperator": _operator,
    "\\DeclarePairedDelimiter": _paired_delimiter,
    "\\global": _global,
    "\\csname": _csname,
    "\\expandafter": _expandafter,
}
