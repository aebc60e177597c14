"""Word's equations (Office Math Markup) as LaTeX."""

import re
from collections.abc import Callable

from glossator.readers.markup import shapes
from glossator.readers.markup.characters import join, to_latex, to_text
from glossator.readers.markup.equations import NUMBER
from glossator.readers.markup.trees import Element, text_of
from glossator.readers.word.package import setting, switch

_ALPHABETS = {"script": r"\mathcal", "double-struck": r"\mathbb", "fraktur": r"\mathfrak"}
_BOLD = {"b": r"\mathbf", "bi": r"\boldsymbol"}
# Typing #(1) at the end of an equation sets its number at the margin.
_NUMBER = re.compile(rf"\\#\s*{NUMBER}")


def latex(math: Element) -> str:
    """Rows of a display are parted by `\\\\`, and a number is a `\\tag`."""
    _join_runs(math)
    inner = [child for child in math if not str(child.tag).endswith("Pr")]
    is_rows = len(inner) == 1 and inner[0].tag == "eqArr"
    converted = shapes.lines(_rows(inner[0])) if is_rows else _all(math)
    converted = _NUMBER.sub(r"\\tag{\1}", converted)
    # Word makes an equation bold when it stands in a bold heading or cell.
    if all(setting(run, "rPr/sty") in _BOLD for run in math.iter("r")) and "=" in converted:
        converted = re.sub(r"\\(?:mathbf|boldsymbol)\{([^{}]*)\}", r"\1", converted)
    return shapes.with_functions(converted).strip()


def _join_runs(math: Element) -> None:
    """Word cuts a name or phrase into runs wherever it was edited."""
    for run in list(math.iter("r")):
        before, parent = run.getprevious(), run.getparent()
        if before is None or parent is None or before.tag != "r" or _font(before) != _font(run):
            continue
        if len(text_of(before)) < 200 and not re.search("[=+,]", text_of(before) + text_of(run)):
            before.extend(run.findall("t"))
            parent.remove(run)


def _font(run: Element) -> tuple[object, ...]:
    return setting(run, "rPr/sty"), setting(run, "rPr/scr"), switch(run, "rPr/nor")


def _all(element: Element | None) -> str:
    if element is None or str(element.tag).endswith("Pr"):
        return ""
    return join([_LAYOUTS.get(str(child.tag), _all)(child) for child in element])


def _part(element: Element, name: str) -> str:
    return _all(element.find(name)).strip()


def _run(run: Element) -> str:
    text = "".join(map(text_of, run.iterfind("t")))
    parent, style = run.getparent(), setting(run, "rPr/sty")
    holder = None if parent is None else parent.tag
    if holder == "eqArr" or next(run.iterancestors("eqArr"), None) is not None:
        text = text.replace("&", "")
    is_upright = bool(switch(run, "rPr/nor")) or style == "p"
    if re.search(r"[A-Za-z]{3}\s+[A-Za-z]{2}|[A-Za-z]{2}\s+[A-Za-z]{3}", text):
        return to_text(text)
    if command := _ALPHABETS.get(setting(run, "rPr/scr") or "") or _BOLD.get(style or ""):
        return join(
            f"{command}{{{to_latex(letter)}}}" if letter.isalpha() else to_latex(letter)
            for letter in text
        )
    if holder in ("sub", "sup") and re.search("[A-Za-z]{3}", text):
        return to_latex(text, names=True)
    is_function = re.fullmatch(r"\s*(?:exp|ln|log|lim|max|min|(?:sin|cos|tan)h?)\s*", text)
    return to_latex(text, names=is_upright and not is_function)


def _scripts(element: Element) -> str:
    return shapes.scripts(_part(element, "e"), _part(element, "sub"), _part(element, "sup"))


def _prescripts(element: Element) -> str:
    return shapes.scripts("", _part(element, "sub"), _part(element, "sup")) + _part(element, "e")


def _fraction(element: Element) -> str:
    ruled = setting(element, "fPr/type") != "noBar"
    return shapes.fraction(_part(element, "num"), _part(element, "den"), ruled)


def _sign(element: Element, path: str, default: str) -> str:
    """A sign that is set to nothing differs from one that is not set."""
    found = setting(element, f"{element.tag!s}Pr/{path}")
    return default if found is None else found


def _brackets(element: Element) -> str:
    separator = to_latex(_sign(element, "sepChr", "|"))
    body = join([part for inner in element.iterfind("e") for part in (separator, _all(inner))][1:])
    return shapes.fenced(_sign(element, "begChr", "("), body, _sign(element, "endChr", ")"))


def _operator(element: Element) -> str:
    sign = to_latex(_sign(element, "chr", "∫"))
    limits = shapes.scripts(sign, _part(element, "sub"), _part(element, "sup"))
    return f"{limits} {_part(element, 'e')}"


def _accent(element: Element) -> str:
    base, mark = _part(element, "e"), _sign(element, "chr", "\u0302")
    return shapes.accent(base, mark) or shapes.limits(base, above=to_latex(mark))


def _stretched(element: Element, default: str) -> str:
    """A bar, brace or arrow, which is under its base unless it is said to be on top."""
    base, mark = _part(element, "e"), _sign(element, "chr", default)
    if _sign(element, "pos", "bot") == "top":
        return shapes.accent(base, mark) or shapes.limits(base, above=to_latex(mark))
    return shapes.limits(base, below=to_latex(mark))


def _rows(element: Element) -> list[str]:
    return [_all(row) for row in element.iterfind("e")]


_LAYOUTS: dict[str, Callable[[Element], str]] = {
    "r": _run,
    "sSub": _scripts,
    "sSup": _scripts,
    "sSubSup": _scripts,
    "sPre": _prescripts,
    "f": _fraction,
    "d": _brackets,
    "nary": _operator,
    "acc": _accent,
    "bar": lambda element: _stretched(element, "_"),
    "groupChr": lambda element: _stretched(element, "⏟"),
    "rad": lambda element: shapes.root(_part(element, "e"), _part(element, "deg")),
    "limLow": lambda element: shapes.limits(_part(element, "e"), below=_part(element, "lim")),
    "limUpp": lambda element: shapes.limits(_part(element, "e"), above=_part(element, "lim")),
    "m": lambda element: shapes.matrix([_rows(row) for row in element.iterfind("mr")]),
    "eqArr": lambda element: shapes.matrix([[row] for row in _rows(element)]),
    "phant": lambda element: "" if switch(element, "phantPr/show") is False else _all(element),
}
