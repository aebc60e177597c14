"""XML and HTML as trees with bare tag names. No entity, DTD or address is ever loaded."""

import re
from html.entities import html5

from lxml import etree
from lxml.etree import _Element as Element

from glossator.document import Location
from glossator.errors import InputError
from glossator.readers.builder import Builder

__all__ = ["Element", "end_line", "parse_html", "parse_xml", "text_of"]

DEEPEST = 150
"""Levels of nested elements."""

_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")
_NAMED_CHARACTER = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w+;)")


def parse_xml(builder: Builder, text: str, name: str) -> Element:
    """A damaged file is read as far as it makes sense, with a warning."""
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        recover=True,
        remove_comments=True,
        remove_pis=True,
    )
    # Publishers' DTDs name the same characters as HTML does.
    text = _NAMED_CHARACTER.sub(_numbered_character, text)
    root = _parse(text, parser, name)
    if fatal := parser.error_log.filter_from_fatals():
        message = f"the XML is damaged or cut off, and text may be missing ({fatal[0].message})"
        builder.warn(" ".join(message.split()), Location(name, fatal[0].line))
    for entity in root.iter(etree.Entity):
        builder.warn(
            f"the entity {entity.text} is left out: entities are not loaded", Location(name)
        )
    etree.strip_elements(root, etree.Entity, with_tail=False)
    return _with_bare_names(root)


def parse_html(text: str, name: str) -> Element:
    # Without huge_tree the parser silently stops at a long image that is saved inside the page.
    parser = etree.HTMLParser(
        no_network=True, remove_comments=True, remove_pis=True, huge_tree=True
    )
    return _with_bare_names(_parse(text, parser, name))


def text_of(element: Element | None) -> str:
    return "" if element is None else "".join(map(str, element.itertext()))


def end_line(element: Element) -> int:
    breaks = 0
    while len(element):
        element = element[-1]
        breaks += (element.tail or "").count("\n")
    return (element.sourceline or 1) + (element.text or "").count("\n") + breaks


def _parse(text: str, parser: etree.XMLParser | etree.HTMLParser, name: str) -> Element:
    text = _DECLARATION.sub(lambda match: "\n" * match[0].count("\n"), text)
    try:
        root: Element | None = etree.fromstring(text, parser)
    except etree.XMLSyntaxError:
        root = None
    if root is None:
        raise InputError(f"{name} holds no XML or HTML element")
    if root.xpath(f"boolean({'/*' * (DEEPEST + 1)})"):
        raise InputError(f"{name} nests its elements more than {DEEPEST} deep")
    return root


def _numbered_character(match: re.Match[str]) -> str:
    return "".join(f"&#{ord(character)};" for character in html5.get(match[1], "")) or match[0]


def _with_bare_names(root: Element) -> Element:
    for element in root.iter(etree.Element):
        tag = str(element.tag)
        if ":" in tag or "}" in tag:
            bare = re.split("[:}]", tag)[-1]
            element.tag = bare if re.fullmatch(r"[A-Za-z][\w.-]*", bare, re.ASCII) else "span"
    return root
