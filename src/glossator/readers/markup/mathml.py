"""Presentation MathML as LaTeX."""

import re
from collections.abc import Callable, Iterable

from glossator.readers.markup import shapes
from glossator.readers.markup.characters import join, to_latex, to_text
from glossator.readers.markup.trees import Element, text_of

_VARIANTS = {
    "bold": r"\mathbf",
    "bold-italic": r"\boldsymbol",
    "script": r"\mathcal",
    "bold-script": r"\mathcal",
    "double-struck": r"\mathbb",
    "fraktur": r"\mathfrak",
}
_WRAPPERS = ("math", "mrow", "mstyle", "semantics", "mpadded")
_UNSEEN = ("annotation", "annotation-xml", "mphantom", "none", "maligngroup", "malignmark")
_UPRIGHT_NEIGHBOURS = re.compile(r"(?<![A-Za-z])(?:\\mathrm\{[A-Za-z]+\}){2,}")
_WORDS = r"[A-Za-z]{2}\W*\s\W*[A-Za-z]|^\s*(?:if|for|forall|and|with|when|where|else|otherwise)\s*$"
_TEX_ONLY_SPACING = re.compile(r"(?<!\\)%\n|\\(?:display|text)style\b ?")


def latex(math: Element) -> str:
    """The author's TeX where the element carries it. Rows of a display are parted by `\\\\`."""
    for note in math.iterfind("semantics/annotation"):
        if "tex" in note.get("encoding", "").lower().replace("text", ""):
            return tidy_tex(text_of(note))
    if "ltx_Math" in math.get("class", "") and (tex := math.get("alttext")):
        return tidy_tex(tex)
    inner = math
    while inner.tag in _WRAPPERS and len(seen := _seen(inner)) == 1:
        inner = seen[0]
    converted = (
        shapes.lines([join(row) for row in _rows(inner)]) if inner.tag == "mtable" else _one(inner)
    )
    merged = _UPRIGHT_NEIGHBOURS.sub(lambda match: match[0].replace(r"}\mathrm{", ""), converted)
    return shapes.with_functions(merged).strip().removeprefix(r"\quad").strip()


def tidy_tex(tex: str) -> str:
    tex = _TEX_ONLY_SPACING.sub("", tex).strip()
    # Wikipedia wraps every formula in braces.
    inner = tex[1:-1]
    depth = 0
    for brace in re.findall(r"\\.|[{}]", inner):
        depth += (brace == "{") - (brace == "}")
        if depth < 0:
            return tex
    return inner if tex[:1] + tex[-1:] == "{}" and not re.match(r"\\[a-z]{2}\b", inner) else tex


def _seen(element: Element) -> list[Element]:
    return [child for child in element if child.tag not in _UNSEEN]


def _one(element: Element) -> str:
    if element.tag in _UNSEEN:
        return ""
    if element.tag in _LAYOUTS:
        return _LAYOUTS[str(element.tag)](element)
    return _all(element) if len(element) else _token(element)


def _all(elements: Iterable[Element]) -> str:
    return join([_one(element) for element in elements])


def _arguments(element: Element, count: int) -> list[str]:
    return [*(_one(child).strip() for child in element), *[""] * count][:count]


def _token(element: Element) -> str:
    raw = element.text or ""
    text = raw.strip()
    if not text:
        return " " if raw and element.tag == "mtext" else ""
    is_word = element.tag == "mtext" and re.search("[a-z]{4}", text)
    if (is_word or re.search(_WORDS, raw)) and not _is_script(element):
        return to_text(raw)
    variant = _variant(element) or ("normal" if element.tag == "mtext" else "")
    converted = to_latex(text, names=True)
    if variant in _VARIANTS and text.isalpha():
        command = _VARIANTS[variant] if text.isascii() else r"\boldsymbol"
        return f"{command}{{{to_latex(text)}}}"
    if re.fullmatch("exp|ln|log|lim|max|min|(?:sin|cos|tan)h?", text) and not _is_script(element):
        return "\\" + text
    if variant == "normal" and re.fullmatch("[A-Za-z]", text):
        return rf"\mathrm{{{text}}}"
    if variant == "italic" and re.fullmatch("[A-Za-z]{2,3}", text) and not _is_script(element):
        return text  # Typesetters put products such as `RT` in one italic token.
    return converted


def _variant(element: Element) -> str:
    for holder in (element, *element.iterancestors("mstyle")):
        if variant := holder.get("mathvariant"):
            return variant
    return ""


def _is_script(element: Element) -> bool:
    parent = element.getparent()
    while parent is not None and parent.tag == "mrow":
        element, parent = parent, parent.getparent()
    is_first = element.getprevious() is None
    return parent is not None and parent.tag in ("msub", "msubsup") and not is_first


def _superscript(element: Element) -> str:
    base, above = _arguments(element, 2)
    return shapes.scripts(base, above=above)


def _over(element: Element) -> str:
    base, above = _arguments(element, 2)
    mark = text_of(element[1]) if len(element) > 1 else ""
    return shapes.accent(base, mark) or shapes.limits(base, above=above)


def _fenced(element: Element) -> str:
    separator = to_latex(element.get("separators", ",").strip()[:1])
    body = join([part for child in element for part in (separator, _one(child))][1:])
    return shapes.fenced(element.get("open", "("), body, element.get("close", ")"))


def _fraction(element: Element) -> str:
    above, below = _arguments(element, 2)
    unruled = re.fullmatch(r"0(?:\.0*)?[a-z]*", element.get("linethickness", ""))
    return shapes.fraction(above, below, ruled=not unruled)


def _multiscripts(element: Element) -> str:
    tags = [child.tag for child in element]
    at = tags.index("mprescripts") if "mprescripts" in tags else len(tags)
    parts = [_one(child) for child in element] or [""]
    before, after = parts[at + 1 :], parts[1:at]
    left = shapes.scripts("", join(before[::2]), join(before[1::2])) if any(before) else ""
    return left + shapes.scripts(parts[0], join(after[::2]), join(after[1::2]))


def _rows(table: Element) -> list[list[str]]:
    rows: list[list[str]] = []
    for row in table:
        cells = [_one(cell) for cell in row]
        if row.tag == "mlabeledtr" and cells:
            cells = [*cells[1:], rf"\tag{{{text_of(row[0]).strip()}}}"]
        rows.append(cells)
    return rows


def _space(element: Element) -> str:
    return r"\quad" if re.match(r"[1-9][\d.]*em", element.get("width", "")) else " "


_LAYOUTS: dict[str, Callable[[Element], str]] = {
    "msub": lambda element: shapes.scripts(*_arguments(element, 2)),
    "msup": _superscript,
    "msubsup": lambda element: shapes.scripts(*_arguments(element, 3)),
    "munder": lambda element: shapes.limits(*_arguments(element, 2)),
    "mover": _over,
    "munderover": lambda element: shapes.limits(*_arguments(element, 3)),
    "mmultiscripts": _multiscripts,
    "mfrac": _fraction,
    "msqrt": lambda element: shapes.root(_all(element)),
    "mroot": lambda element: shapes.root(*_arguments(element, 2)),
    "mfenced": _fenced,
    "mtable": lambda element: shapes.matrix(_rows(element)),
    "mspace": _space,
    "maction": lambda element: _all(element[:1]),
}
