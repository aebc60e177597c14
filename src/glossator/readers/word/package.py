"""The XML parts of a .docx file."""

import io
import zipfile
import zlib

from lxml import etree

from glossator.errors import InputError
from glossator.files import decode
from glossator.readers.builder import Builder
from glossator.readers.markup import trees
from glossator.readers.markup.trees import Element

LARGEST_PART = 100_000_000
"""Bytes of XML, unpacked."""


class Package:
    def __init__(self, builder: Builder, data: bytes, name: str) -> None:
        self._builder = builder
        self._data = data
        self._name = name

    def main_part(self) -> Element:
        """Word for the web calls it `document2.xml`, so the package's own index is asked."""
        links = self.part("_rels/.rels").xpath("*[contains(@Target, 'document')]/@Target")
        body = self.part(links[0].lstrip("/") if links else "word/document.xml").find("body")
        if body is None:
            raise InputError(f"{self._name} is a zip archive, but no Word document")
        return body

    def part(self, path: str) -> Element:
        """With tracked changes accepted. A part that is absent is empty."""
        try:
            with zipfile.ZipFile(io.BytesIO(self._data)) as archive, archive.open(path) as file:
                data = file.read(LARGEST_PART + 1)
        except KeyError:
            return etree.Element("absent")
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
            raise InputError(
                f"{self._name} is damaged or cut off; download it or save it from Word again"
            ) from error
        if len(data) > LARGEST_PART:
            raise InputError(
                f"{self._name} unpacks to more than {LARGEST_PART // 10**6} MB of text"
            )
        root = trees.parse_xml(self._builder, decode(data, self._name), self._name)
        _accept_changes(root)
        return root


def attribute(element: Element | None, name: str = "val") -> str | None:
    """By its bare name: strict and transitional files use different namespaces."""
    items = [] if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), None)


def setting(element: Element | None, path: str) -> str | None:
    return None if element is None else attribute(element.find(path))


def switch(element: Element | None, path: str) -> bool | None:
    """None where the switch is not set either way."""
    found = None if element is None else element.find(path)
    return None if found is None else attribute(found) not in ("0", "false", "off")


def _accept_changes(root: Element) -> None:
    for row in root.xpath("//tr[trPr/del]"):
        row.clear()
    for mark in root.xpath("//p/pPr/rPr/del | //p/pPr/rPr/moveFrom"):
        mark.tag = "joinsNext"
    for shape in root.xpath("//oMath//*[*/ctrlPr/del]"):
        shape.tag = "e"  # a deleted fraction or bracket leaves what it held
    # A fallback repeats a text box for older versions of Word.
    etree.strip_elements(root, "del", "moveFrom", "rPrChange", "pPrChange", "Fallback")
