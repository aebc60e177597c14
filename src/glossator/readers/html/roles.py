"""The role of an HTML element, from its tag, its classes and its inline style."""

import re

from glossator.readers.markup.trees import Element, text_of
from glossator.readers.markup.walker import roles

_TAGS = roles(
    italic="i em var",
    bold="b strong",
    sub="sub",
    sup="sup",
    code="code tt kbd samp",
    line_break="br",
    block="p div section article main blockquote figure ul ol center td th tr dd dt header hr "
    "details summary address",
    item="li",
    caption="figcaption caption",
    heading="h1 h2 h3 h4 h5 h6",
    maths="math",
    table="table",
    definitions="dl",
    image="img",
    rendered="mjx-container",
    skip="head script style nav footer aside button select textarea noscript template svg pre "
    "iframe dialog del rt rp",
)
_CLASSES = roles(
    italic="italic ltx_font_italic html-italic",
    upright="ltx_font_upright",
    bold="bold ltx_font_bold",
    code="ltx_font_typewriter ltx_ref",
    citation="ltx_cite citation xref-bibr bibr",
    abstract="abstract ltx_abstract abstractSection",
    caption="table_caption",
    footnote="ltx_note",
    equation="ltx_equation ltx_equationgroup disp-formula html-disp-formula-info "
    "c-article-equation equation",
    rendered="katex MathJax MathJax_Display MathJax_SVG MathJax_SVG_Display MathJax_CHTML "
    "MJXc-display mwe-math-element",
    skip="ltx_bibliography ltx_authors ltx_dates ltx_TOC ltx_page_navbar ltx_page_header "
    "ltx_page_footer ltx_note_mark ltx_tag_note ltx_note_type ltx_tag_item ltx_tag_itemize "
    "ltx_tag_enumerate ltx_phantom ltx_listing ltx_verbatim ltx_ERROR ltx_title_abstract "
    "MathJax_Preview headerlink mw-editsection sr-only visually-hidden footnote-ref footnote-back "
    "references reference-list ref-list reflist bibliography toc navbar navigation sidebar menu "
    "breadcrumb breadcrumbs",
)
_ARIA = roles(
    skip="navigation banner contentinfo search dialog doc-bibliography doc-toc doc-noteref",
    citation="doc-biblioref",
    abstract="doc-abstract",
    footnote="doc-footnote",
)
_CSS = {
    r"font-style:\s*italic": "italic",
    r"vertical-align:\s*sub": "sub",
    r"vertical-align:\s*super": "sup",
}
_CITED = re.compile(r"#.{0,30}?(?:\b|_)(?:bib|cit|ref|CR|B|R)[a-z_.-]{0,12}\d", re.IGNORECASE)


def classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def role(element: Element) -> str:
    tag = str(element.tag)
    if tag == "script" and element.get("type", "").startswith("math/"):
        return "script"
    if tag in ("ul", "ol") and _is_menu(element):
        return "skip"
    if _is_citation(element):
        return "citation"
    by_tag = _TAGS.get(tag, "inline")
    if not element.attrib or tag in ("html", "body", "math") or by_tag == "skip":
        return by_tag
    declared = _declared(element)
    if declared == "skip" or (declared and by_tag != "heading" and _fits(declared, by_tag)):
        return declared
    return by_tag


def _declared(element: Element) -> str | None:
    if element.get("id") in ("references", "bibliography", "refs"):
        return "skip"
    if "math" in classes(element) and element.find("span[@class='eqno']") is not None:
        return "equation"  # as Sphinx and Jupyter Book number a display
    named = [_CLASSES[name] for name in classes(element) if name in _CLASSES]
    style = element.get("style", "")
    styled = [found for css, found in _CSS.items() if style and re.search(css, style)]
    return _ARIA.get(element.get("role", "")) or next(iter(named + styled), None)


def _fits(declared: str, by_tag: str) -> bool:
    """A font on a paragraph or cell leaves it a paragraph or cell."""
    return by_tag == "inline" or declared not in ("italic", "upright", "bold", "code", "sub", "sup")


def _is_citation(element: Element) -> bool:
    if element.tag == "sup":
        return any(map(_is_citation, element.iterchildren("a")))
    if element.tag != "a":
        return False
    before, parent = element.getprevious(), element.getparent()
    lead = before.tail if before is not None else parent.text if parent is not None else ""
    if re.search(r"(?:Table|Fig(?:ure)?|Scheme|[Ee]q(?:uation|n)?)s?\.?\s$", (lead or "")[-12:]):
        return False
    is_marked = _CITED.search(element.get("href", "")) or "ref" in classes(element)
    return bool(is_marked and re.fullmatch(r"[\s\[(]*\d[\d,–\s-]*[a-z]?[\])\s]*", text_of(element)))


def _is_menu(element: Element) -> bool:
    linked = sum(len(text_of(link).strip()) for link in element.iter("a"))
    return linked > 0.8 * len(" ".join(text_of(element).split()))
