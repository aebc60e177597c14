"""The LaTeX of a display as one equation a row, each with its number."""

import re

from msgspec.structs import replace

from glossator.document import Location
from glossator.readers.runs import Run

NUMBERED = "equation|align|alignat|flalign|gather|multline|eqnarray"
UNNUMBERED = "displaymath|split|aligned|gathered"

_WRAPPER = re.compile(
    rf"\s*\\begin\{{(?P<name>(?:{NUMBERED}|{UNNUMBERED})\*?)\}}(?:(?<=at\}})\{{\d+\}})?"
    r"(?P<body>(?:(?!\\begin\{(?P=name)\}).)*)\\end\{(?P=name)\}(?P<rest>[\s.,;]*)",
    re.DOTALL,
)
_STRUCTURE = re.compile(r"\\begin\b|\\end\b|\\\\(?:\[[\d.-]+[a-z]{2}\])?|\\.|[{}&]", re.DOTALL)
_MARK = re.compile(
    r"\\tag\*?\s*\{(?P<tag>[^{}]*)\}|\\label\s*\{(?P<label>[^{}]*)\}|\\no(?:number|tag)\b"
)
_COMMENT = re.compile(r"(?<![\\\d])%.*(?=\n)")
_NEW_EQUATION = re.compile(r"\s*(?![-+=<>]|\\(?:times|cdot|approx|sim|equiv|[lg]eq?|q?quad)\b)\S")
_RELATION = re.compile(r"[=<>]|\\(?:approx|sim|simeq|equiv|[lg]eq?|to|rightarrow)\b")


class Displays:
    """Counts a paper's equations as LaTeX would, and remembers their labels."""

    def __init__(self) -> None:
        self.numbers: dict[str, str] = {}
        self._count = 0

    def runs(self, latex: str, location: Location, label: str | None = None) -> list[Run]:
        """`label` is one that the markup around the display gives it."""
        latex, line = _COMMENT.sub("", latex), location.line
        name, body, skipped = _unwrap(latex)
        counted = bool(re.fullmatch(NUMBERED, name))
        runs: list[Run] = []
        for row in _rows(body, every=name.startswith(("align", "flalign", "gather", "eqn"))):
            blank = row[: len(row) - len(row.lstrip())]
            place = replace(location, line=line and line + skipped + blank.count("\n"))
            skipped += row.count("\n")
            if text := _MARK.sub("", row).strip():
                marks = row + (rf"\label{{{label}}}" if label else "")
                runs.append(Run(text, place, "display", self._number(marks, counted)))
                label = None
        return runs

    def _number(self, row: str, counted: bool) -> str | None:
        marks = list(_MARK.finditer(row))
        labels = [mark["label"] for mark in marks if mark["label"]]
        number = next((mark["tag"].strip("$() ") for mark in marks if mark["tag"]), None)
        if number is None and (labels or (counted and not marks)):
            self._count += 1
            number = str(self._count)
        if number:
            self.numbers.update(dict.fromkeys(labels, number))
        return number


def numbered(latex: str, location: Location, number: str | None) -> list[Run]:
    """A display whose number, if it has one, is printed beside it or in its own `\\tag`."""
    _, body, _ = _unwrap(_COMMENT.sub("", latex))
    runs: list[Run] = []
    for row in _rows(body, every=False):
        tag = next((mark["tag"] for mark in _MARK.finditer(row) if mark["tag"]), number)
        if text := _MARK.sub("", row).strip():
            runs.append(Run(text, location, "display", tag and tag.strip("$()[]. \xa0")))
    return runs


def _unwrap(latex: str) -> tuple[str, str, int]:
    """The outermost environment that numbers rows, the innermost body, and the lines before it."""
    name, lines = "", 0
    for _ in range(3):
        marks = "".join(mark[0] for mark in _MARK.finditer(latex))
        wrapper = _WRAPPER.fullmatch(latex)
        if not wrapper and (wrapper := _WRAPPER.fullmatch(_MARK.sub("", latex))):
            rest = wrapper["rest"].strip() + marks
        elif wrapper:
            rest = wrapper["rest"].strip()
        else:
            break
        if not re.fullmatch(UNNUMBERED, wrapper["name"]):
            name = name or wrapper["name"]
        lines += wrapper.string.count("\n", 0, wrapper.start("body"))
        latex = wrapper["body"].rstrip().removesuffix("\\\\") + rest
    return name, latex, lines


def _rows(body: str, every: bool) -> list[str]:
    """Unless `every` row is wanted, one that only continues the row above is joined to it."""
    rows: list[list[str]] = [[]]
    depth = at = 0
    for token in _STRUCTURE.finditer(body):
        depth += (token[0] in ("{", r"\begin")) - (token[0] in ("}", r"\end"))
        if depth == 0 and token[0].startswith(("&", "\\\\")):
            rows[-1].append(body[at : token.start()])
            at = token.end()
            if token[0] != "&":
                rows.append([])
    rows[-1].append(body[at:])
    equations: list[list[str]] = []
    for row in map(" ".join, rows):
        if equations and not every and not (_NEW_EQUATION.match(row) and _RELATION.search(row)):
            equations[-1].append(row)
        else:
            equations.append([row])
    return [" ".join(equation) for equation in equations]
