"""TeX's `\\if ... \\fi`, and the tests of ifthen, etoolbox and xparse."""

import operator
import re
from collections.abc import Callable

from glossator.readers.latex.expander import Expander, Primitive
from glossator.readers.latex.macros import NO_VALUE, TRUE, Macro
from glossator.readers.latex.stream import Stream
from glossator.readers.latex.tokens import Token, Tokens, braced, source_of
from glossator.readers.latex.vocabulary import each

_Test = Callable[[Expander], bool]

_COMPARISON = re.compile(r"\s*(-?\d{1,9})\s*([<=>])\s*(-?\d{1,9})")
_RELATIONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


def _branch(expander: Expander, token: Token, stops: tuple[str, ...]) -> tuple[list[Token], str]:
    """The tokens up to one of `stops` of this conditional, and which it was."""
    stream = expander.stream
    found: list[Token] = []
    depth = 0
    for one in stream:
        if one.kind == "command":
            if not depth and one.text in stops:
                return found, one.text
            depth += _opens(expander, one) - (one.text == "\\fi")
            depth -= one.text == "\\newif"
        found.append(one)
    # With no \fi, it is safer to read too much than to lose the rest of the file.
    expander.charge(len(found), token.place)
    expander.warn(f"{token.text} has no \\fi", token.place)
    stream.push(found)
    return [], "\\fi"


def _opens(expander: Expander, token: Token) -> bool:
    name = token.text
    if not name.startswith("\\if") or name in _BRACED or name in ("\\iff", "\\ifthenelse"):
        return False
    if name in expander.primitives:
        return True
    return name not in expander.macros and not expander.stream.at_group()


def _conditional(test: _Test) -> Primitive:
    def run(expander: Expander, token: Token) -> None:
        if not test(expander):
            _branch(expander, token, ("\\else", "\\fi"))

    return run


def _else(expander: Expander, token: Token) -> None:
    _branch(expander, token, ("\\fi",))


def _switch(expander: Expander, token: Token) -> None:
    if not expander.switches.get(token.text):
        _branch(expander, token, ("\\else", "\\fi"))


def _if_maths(expander: Expander, token: Token) -> None:
    """Both branches print the same, so the one for maths serves everywhere."""
    maths, stop = _branch(expander, token, ("\\else", "\\fi"))
    if stop == "\\else":
        _else(expander, token)
    if maths:
        expander.stream.push(
            [Token("builtin", "\\ensuremath", token.place), *braced(maths, token.place)]
        )


def _if_case(expander: Expander, token: Token) -> None:
    number = source_of(expander.expand(expander.stream.argument()))
    for _ in range(int(number) if re.fullmatch("[0-9]{1,2}", number) else 0):
        if _branch(expander, token, ("\\or", "\\else", "\\fi"))[1] != "\\or":
            break


def _new_switch(expander: Expander, token: Token) -> None:
    name = expander.stream.word().removeprefix("\\if")
    expander.primitives["\\if" + name] = _switch
    expander.switches["\\if" + name] = False
    for value in (True, False):
        expander.primitives[f"\\{name}{str(value).lower()}"] = _setter("\\if" + name, value)


def _setter(switch: str, value: bool) -> Primitive:
    return lambda expander, _: expander.switches.update({switch: value})


def _set_named(expander: Expander, token: Token) -> None:
    name = "\\if" + expander.stream.word()
    value = expander.stream.word() if token.text.startswith("\\set") else token.text
    expander.switches[name] = value.lower().endswith("true")
    expander.primitives.setdefault(name, _switch)


def _value(expander: Expander) -> str:
    return source_of(expander.expand(expander.stream.argument()))


def _same_meaning(expander: Expander) -> bool:
    def meaning() -> str | None:
        token = expander.stream.single()
        if token is None or token.kind != "command":
            return token.text if token else None
        if token.text in ("\\empty", "\\@empty"):
            return ""
        macro: Macro | None = expander.macros.get(token.text)
        return source_of(macro.body) if macro else None

    return meaning() == meaning()


def _same_character(expander: Expander) -> bool:
    # `\if0` at the end of a line is the Japanese way to comment out a passage.
    first = _value(expander)
    following = expander.stream.stack[-1:]
    if not following or following[0].kind in ("space", "par") or following[0].text[:1] == " ":
        return False
    return first[:1] == _value(expander)[:1]


def _compare(expander: Expander) -> bool:
    """A comparison of two numbers. One of registers, whose values are not known, is false."""
    stream, typed = expander.stream, ""
    while (token := stream.peek()) and len(typed) < 60:
        complete = re.search(r"[<=>]\s*-?[\w\\]", typed)
        if token.kind == "par" or (complete and not stream.stack[-1].text[:1].isdigit()):
            break
        typed += _value(expander) or "?"
        if typed.endswith("?") and re.search("[<=>]", typed):
            break
    return _holds(typed)


def _holds(comparison: str) -> bool:
    match = _COMPARISON.match(comparison)
    return bool(match and _RELATIONS[match[2]](int(match[1]), int(match[3])))


def _defined(expander: Expander) -> bool:
    name = expander.stream.word()
    return (name if name.startswith("\\") else "\\" + name) in expander.macros


def _named_switch(expander: Expander) -> bool:
    return expander.switches.get("\\if" + expander.stream.word(), False)


def _equal(expander: Expander) -> bool:
    return _value(expander) == _value(expander)


def _if_then(expander: Expander, test: Tokens) -> bool:
    stream = Stream(expander.expand(test))
    negated = False
    while stream.take("\\not") or stream.take("\\NOT"):
        negated = not negated
    if stream.take("\\equal"):
        return (stream.word() == stream.word()) != negated
    if stream.take("\\boolean"):
        return expander.switches.get("\\if" + stream.word(), False) != negated
    if stream.take("\\isempty"):
        return (not stream.word()) != negated
    return _holds(source_of(stream)) != negated


def _choice(test: _Test, branches: str = "TF") -> Primitive:
    def run(expander: Expander, token: Token) -> None:
        result = "T" if test(expander) else "F"
        bodies = {branch: expander.stream.argument() for branch in branches}
        expander.stream.push(bodies.get(result, ()))

    return run


def _look_ahead(expander: Expander, token: Token) -> None:
    stream = expander.stream
    wanted = "*" if token.text == "\\@ifstar" else stream.word().replace("\\bgroup", "{")
    yes, no = stream.argument(), stream.argument()
    if token.text == "\\@ifstar":
        found = stream.take("*")
    else:
        found = (following := stream.peek()) is not None and following.text.startswith(wanted)
    stream.push(yes if found else no)


def _unknown(expander: Expander) -> bool:
    expander.stream.argument()
    return False


_XPARSE_TESTS: dict[str, _Test] = {
    "\\IfNoValue": lambda expander: expander.stream.word() == NO_VALUE,
    "\\IfValue": lambda expander: expander.stream.word() != NO_VALUE,
    "\\IfBoolean": lambda expander: expander.stream.word() == TRUE,
    "\\IfBlank": lambda expander: not expander.stream.word(),
}

_BRACED: dict[str, Primitive] = {
    **each("ifstrequal ifdefstring IfStrEq IfEq", _choice(_equal)),
    **each("ifstrempty ifblank ifdefempty", _choice(lambda expander: not _value(expander))),
    **each("iftoggle ifbool", _choice(_named_switch)),
    **each("ifdef ifcsdef", _choice(_defined)),
    **each("ifundef ifcsundef @ifundefined", _choice(lambda expander: not _defined(expander))),
    **each("@ifpackageloaded @ifclassloaded", _choice(_unknown)),
    **each("@ifstar @ifnextchar", _look_ahead),
    "\\ifthenelse": _choice(lambda expander: _if_then(expander, expander.stream.argument())),
    **{
        name + branches: _choice(test, branches)
        for name, test in _XPARSE_TESTS.items()
        for branches in ("TF", "T", "F")
    },
}

PRIMITIVES: dict[str, Primitive] = {
    **_BRACED,
    **each("iftrue ifpdf ifpdftex ifPDFTeX ifhmode", _conditional(lambda _: True)),
    **each("iffalse ifxetex ifluatex ifXeTeX ifLuaTeX ifvmode", _conditional(lambda _: False)),
    **each("ifnum ifdim", _conditional(_compare)),
    **each("ifodd ifvoid", _conditional(_unknown)),
    **each("else or", _else),
    **each("toggletrue togglefalse booltrue boolfalse settoggle setbool setboolean", _set_named),
    "\\if": _conditional(_same_character),
    "\\ifx": _conditional(_same_meaning),
    "\\ifdefined": _conditional(_defined),
    "\\ifmmode": _if_maths,
    "\\ifcase": _if_case,
    "\\newif": _new_switch,
    "\\fi": lambda *_: None,
}
