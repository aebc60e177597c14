"""What Word's named styles say about a paragraph or a run."""

import re
from collections.abc import Iterator

from glossator.readers.markup.styled import Style
from glossator.readers.markup.trees import Element
from glossator.readers.word.package import attribute, setting, switch

_LONGEST_CHAIN = 20  # Styles can be based on each other in a circle.
_KINDS = {
    "skip": r"^toc|table ?of ?figures|bibliograph|references?$|source ?code|^index",
    "title": r"^(?:(?:paper|article|mdpi[\d._]*)[ _]?)?title$",
    "caption": "caption",
    "abstract": r"abstract(?!.*(?:title|head))",
    "item": r"list|bullet|itemi[sz]e",
}


class Styles:
    def __init__(self, part: Element) -> None:
        self._styles = {attribute(style, "styleId"): style for style in part.iterfind("style")}

    def kind(self, paragraph: Element) -> str:
        """A key of `_KINDS`, or "paragraph"."""
        chain = list(self._chain(paragraph, "pPr/pStyle"))
        for name in (setting(style, "name") or "" for style in chain):
            for kind, pattern in _KINDS.items():
                if re.search(pattern, name, re.IGNORECASE):
                    return kind
        lists = (setting(style, "pPr/numPr/numId") for style in chain)
        return "paragraph" if next(filter(None, lists), "0") == "0" else "item"

    def heading_level(self, paragraph: Element) -> int | None:
        for style in self._chain(paragraph, "pPr/pStyle"):
            if re.fullmatch("[0-8]", outline := setting(style, "pPr/outlineLvl") or ""):
                return int(outline) + 1
            if outline:
                return None
            if named := re.search(r"heading\D*([1-9])?", (setting(style, "name") or "").lower()):
                return int(named[1] or 1)
        return None

    def of_run(self, run: Element) -> Style:
        """The paragraph's own font is left aside: an italic heading holds no more symbols."""
        chain = list(self._chain(run, "rPr/rStyle"))

        def is_on(name: str) -> bool:
            switches = (switch(style, f"rPr/{name}") for style in chain)
            return next((on for on in switches if on is not None), False)

        style = Style(italic=is_on("i"), bold=is_on("b"))
        height = next(filter(None, (setting(style, "rPr/vertAlign") for style in chain)), "")
        if height in ("subscript", "superscript"):
            return style._replace(script="_" if height == "subscript" else "^")
        return style

    def _chain(self, element: Element, path: str) -> Iterator[Element]:
        """The element, its style, and the styles that this is based on."""
        yield element
        name = setting(element, path)
        for _ in range(_LONGEST_CHAIN):
            if name is None or (style := self._styles.get(name)) is None:
                return
            yield style
            name = setting(style, "basedOn")
