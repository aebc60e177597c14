"""The LaTeX for layouts that MathML and Word's equations both have."""

import re

from glossator.readers.markup.characters import ACCENTS, join, to_latex

_SCRIPT = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_LAST_SCRIPTS = re.compile(rf"(?:([_^]){_SCRIPT})?(?:([_^]){_SCRIPT})$")
_SPELLED_FUNCTION = re.compile(
    r"\\(?:text|mathrm|begin|end)\{[^{}]*\}|[_^]\{[a-z,]+\}|\\[A-Za-z]+"
    r"|(?<![a-z])(exp|ln|log|(?:sin|cos|tan)h?)(?![a-z]{2})"
)
_TAKES_LIMITS = re.compile(r"\\(?:sum|prod|i+nt|oint|big[a-z]+|lim|max|min|sup|inf)\b")
_FENCE = re.compile(r"[()\[\]|/]|\\(?:[{}|]|[lr](?:angle|floor|ceil))")
_WIDE = {r"\bar": r"\overline", r"\hat": r"\widehat", r"\tilde": r"\widetilde"}


def scripts(base: str, below: str = "", above: str = "") -> str:
    base = base.strip()
    if above and not above.strip("'") and "^" not in base:
        base, above = base + above, ""
    # Editors also put a superscript on a whole subscripted letter, which needs no braces.
    last = _LAST_SCRIPTS.search(base, max(0, len(base) - 200))
    taken = last.groups() if last else ()
    if not base or (below and "_" in taken) or (above and "^" in taken):
        base = f"{{{base}}}"
    above = above.replace(r"{}^{\circ}", r"\circ").replace("'", r"\prime ").strip()
    return base + (f"_{{{below}}}" if below else "") + (f"^{{{above}}}" if above else "")


def accent(base: str, mark: str) -> str | None:
    """None if `mark` is no accent."""
    command = ACCENTS.get(mark.strip()[:1]) if len(set(mark.strip())) == 1 else None
    if command is None:
        return None
    if mark.strip() == "..":
        command = r"\ddot"
    if scripted := re.fullmatch(rf"(\w)((?:[_^]{_SCRIPT}){{1,2}})", base):
        return f"{command}{{{scripted[1]}}}{scripted[2]}"
    is_wide = len(re.sub(r"[_^]\{.*\}|\\[a-z]+\{|\}", "", base)) > 1
    return f"{_WIDE.get(command, command) if is_wide else command}{{{base}}}"


def limits(base: str, below: str = "", above: str = "") -> str:
    """Something set right under or over `base`."""
    if _TAKES_LIMITS.match(base):
        return scripts(base, below, above)
    if below in (r"\_", "-", r"\text{¯}", r"\text{‾}"):
        base, below = rf"\underline{{{base}}}", ""
    elif below in (r"\text{⏟}", r"\text{︸}"):
        base, below = rf"\underbrace{{{base}}}", ""
    if below:
        base = rf"\underset{{{below}}}{{{base}}}"
    return rf"\overset{{{above}}}{{{base}}}" if above else base


def fenced(opener: str, body: str, closer: str) -> str:
    left, right = to_latex(opener), to_latex(closer)
    if all(not mark or _FENCE.fullmatch(mark) for mark in (left, right)) and (
        r"\frac" in body or r"\begin" in body or not (left and right)
    ):
        return join([rf"\left{left or '.'}", body, rf"\right{right or '.'}"])
    return join([left, body, right])


def with_functions(latex: str) -> str:
    """Authors type `ln` and `exp` letter by letter, which would make symbols of the letters."""
    return _SPELLED_FUNCTION.sub(lambda match: f"\\{match[1]} " if match[1] else match[0], latex)


def root(body: str, degree: str = "") -> str:
    return rf"\sqrt[{degree}]{{{body}}}" if degree else rf"\sqrt{{{body}}}"


def fraction(above: str, below: str, ruled: bool = True) -> str:
    return rf"\frac{{{above}}}{{{below}}}" if ruled else matrix([[above], [below]])


def matrix(rows: list[list[str]]) -> str:
    if len(rows) == 1 and len(rows[0]) == 1:
        return rows[0][0]
    return rf"\begin{{matrix}} {lines([' & '.join(row) for row in rows])} \end{{matrix}}"


def lines(rows: list[str]) -> str:
    return r" \\ ".join(f"{{}}{row}" if row.startswith("[") else row for row in rows)
