"""A file's format. Its content decides, and its suffix settles what the content leaves open."""

import re
from typing import Literal

from glossator.errors import InputError
from glossator.files import decode
from glossator.readers.formats import Format, format_by_suffix

_SAVE_AS = "save it as .docx or PDF"
_REFUSED = {
    rb"\xd0\xcf\x11\xe0": f"an old Word file (.doc) or one with a password; {_SAVE_AS}, unlocked",
    rb"\{\\rtf": f"an RTF file; {_SAVE_AS}",
    rb"PK.{28}mimetypeapplication/vnd\.oasis": f"an OpenDocument file; {_SAVE_AS}",
    rb"PK.{28}mimetypeapplication/epub": "an EPUB book; unzip it and read its HTML files",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF.{4}WEBP|.{4}ftyp(?:hei|avif)": (
        "an image; turn it into text with an OCR program first"
    ),
    rb"%!PS": "PostScript; convert it to PDF, with ps2pdf for one",
    rb"\xf7\x02": "a DVI file; give its LaTeX source, or convert it to PDF",
    rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|BZh\d1AY|\xfd7zXZ": (
        "packed in a way other than zip or gzip; unpack it first"
    ),
    rb"From: <Saved by|MIME-Version:": "a single-file web archive; save the page as HTML",
}
_ARCHIVE = re.compile(rb"PK[\x03\x05]|\x1f\x8b|.{257}ustar[\x00 ]", re.DOTALL)
_PROLOGUE = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->)*+", re.DOTALL)
_XML_ROOT = re.compile(
    r"<(?:\w+:)?(?:pmc-articleset|full-text-retrieval-response|converted-article|OAI-PMH)\b"
    r"|<article\b[^>]*>\s*<(?:front|item-info|processing-meta|body)\b|<!DOCTYPE (?!html)"
)
_LATEX_START = re.compile(r"(?:\s|%.*)*+\\(?:document(?:class|style)|RequirePackage)\b")
_LATEX = re.compile(
    r"^[ \t]*\\(?:begin\{(?:document|itemize|table|figure)|(?:sub)*section|chapter|input|include"
    r"|newcommand|usepackage|nomenclature)\b",
    re.MULTILINE,
)
_LATEX_PROSE = re.compile(r"\\(?:cite\w?|ref|emph|textbf|SI|section)\{")
_MARKDOWN = re.compile(r"^(?:#{1,6} \S|```|\|? ?:?-{3,}:? ?\|)|\A---\n\w+:", re.MULTILINE)


def format_of(data: bytes, name: str) -> Format | Literal["archive"]:
    """Raises `InputError`, with what to do, for a kind of file that cannot be read."""
    if not data.strip():
        raise InputError(f"{name} is empty")
    for signature, what in _REFUSED.items():
        if re.match(signature, data, re.DOTALL):
            raise InputError(f"{name} is {what}")
    if data.startswith(b"PK\x03\x04") and b"[Content_Types].xml" in data:
        if re.search(rb"ppt/presentation\.xml|xl/workbook\.", data) and b"word/" not in data:
            raise InputError(f"{name} is a spreadsheet or slide show; save it as PDF")
        if re.search(rb"word/document\d*\.xml|^PK.{28}\[Content_Types\]", data, re.DOTALL):
            return "word"
    if _ARCHIVE.match(data):
        return "archive"
    # Some servers put a few bytes before a PDF's header, but a LaTeX comment may quote one.
    if re.match(rb"\s*%PDF-\d", data) or (b"%PDF-" in data[:1024] and b"endobj" in data):
        return "pdf"
    return _text_format(decode(data, name), format_by_suffix(name))


def _text_format(text: str, by_suffix: Format | None) -> Format:
    prologue = _PROLOGUE.match(text)
    start = text[prologue.end() if prologue else 0 :][:5000]
    if re.match(r"(?:<|&lt;)!doctype html|<(?:html|head|body)\b", start, re.IGNORECASE):
        return "html"
    if _XML_ROOT.match(start) or text.lstrip().startswith("<?xml"):
        return "xml"
    if _LATEX_START.match(text):
        return "latex"
    latex, markdown = len(_LATEX.findall(text)), len(_MARKDOWN.findall(text))
    if by_suffix in ("html", "xml") and re.search(r"</\w", text):
        return by_suffix
    if (by_suffix == "latex" and (latex or not markdown)) or (latex and not markdown):
        return "latex"
    if by_suffix == "markdown" or markdown > latex:
        return "markdown"
    if re.match(r"<(?:p|div|h[1-6]|article|section|main|meta|title)\b", start):
        return "html"
    return "latex" if latex or _LATEX_PROSE.search(text) else "plain"
