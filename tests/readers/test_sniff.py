import gzip

import pytest

from glossator.errors import InputError
from glossator.readers import read_document
from glossator.readers.sniff import format_of


@pytest.mark.parametrize("name", ["paper", "paper.txt", "paper.pdf", "paper.tex", "paper.md"])
@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"%PDF-1.7\n", "pdf"),
        (b"% note\n\\documentclass{article}", "latex"),
        (b"\\section{Model}\nText.", "latex"),
        (b"# Model\n\nText.", "markdown"),
        (b"<!-- saved -->\n<!DOCTYPE html><p>Text.", "html"),
        (b'<?xml version="1.0"?><html><p>Text.</p></html>', "html"),
        ("<article>\n<front/></article>".encode("utf-16"), "xml"),
        (gzip.compress(b"x"), "archive"),
    ],
)
def test_content_decides(data, name, expected):
    assert format_of(data, name) == expected


@pytest.mark.parametrize(
    ("data", "name", "expected"),
    [
        (b"Here $x$ is it.", "a.TEX", "latex"),
        (b"Here $x$ is it.", "a.md", "markdown"),
        (b"Here $x$ is it.", "a", "plain"),
        (b"Here $x$ is it \\cite{a}.", "a", "latex"),
        (b"# Use\n```\n\\documentclass{article}\n\\section{A}\n```", "a.md", "markdown"),
        (b"<p align=center>Logo</p>\n\nText.", "a.md", "markdown"),
    ],
)
def test_the_suffix_settles_the_rest(data, name, expected):
    assert format_of(data, name) == expected


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "is empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old Word file .* save it as \.docx"),
        (b"\x89PNG\r\n", "image.*OCR"),
        (b"{\\rtf1 Text}", "RTF"),
        (b"BZh91AY", "unpack it first"),
        (b"PK\x03\x04 [Content_Types].xml xl/workbook.xml", "spreadsheet"),
        (bytes(range(256)) * 4, "is not text"),
    ],
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        format_of(data, "paper.docx")


@pytest.mark.parametrize(
    "data",
    [
        b"<html><p>Take <i>T</i>.</p></html>",
        gzip.compress(b"<article><body><p>Take <italic>T</italic>.</p></body></article>"),
    ],
)
def test_a_misnamed_file_reaches_its_reader(tmp_path, data):
    (tmp_path / "paper.pdf").write_bytes(data)
    assert read_document(tmp_path / "paper.pdf").sentences[0].text == "Take $T$."
