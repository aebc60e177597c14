import gzip
import io
import sys
import tarfile
import zipfile

import pytest

from glossator.errors import InputError
from glossator.readers import archive, read_document, read_paper
from glossator.readers.project import main_papers


def main(body):
    return rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"


PROJECT = {
    "thesis.tex": main(r"\subfile{parts/a} \import{parts/}{b}"),
    "parts/a.tex": r"\documentclass[../thesis]{subfiles} junk \begin{document}One.\end{document}",
    "parts/b.tex": r"Two. \input c",
    "parts/c.tex": "Three.",
    "letter.tex": main("Dear editor."),
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as out:
        for name, text in files.items():
            out.writestr("wrapper/" + name, text)
            out.writestr("__MACOSX/wrapper/._" + name, b"\0\5")
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as out:
        for name, text in files.items():
            member = tarfile.TarInfo("./" + name)
            member.size = len(text)
            out.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def read_bytes(folder, name, data):
    (folder / name).write_bytes(data)
    return read_document(folder / name)


def places(document):
    return [(one.text, one.location.file) for one in document.sentences]


def test_a_folder_is_read_from_its_largest_main_file(tmp_path):
    document = read_document(write(tmp_path, PROJECT))
    assert document.source == "thesis.tex"
    assert places(document) == [
        ("One.", "parts/a.tex"),
        ("Two.", "parts/b.tex"),
        ("Three.", "parts/c.tex"),
    ]
    [warning] = document.warnings
    assert warning.message.endswith("other main files: letter.tex")


@pytest.mark.parametrize(
    ("name", "pack"), [("p.ZIP", zipped), ("p.tar.gz", tarred), ("2101.01", tarred)]
)
def test_an_archive_reads_like_its_folder(tmp_path, name, pack):
    assert read_bytes(tmp_path, name, pack(PROJECT)) == read_document(
        write(tmp_path / "p", PROJECT)
    )


def test_a_lone_gzipped_file(tmp_path):
    document = read_bytes(tmp_path, "2101.01.gz", gzip.compress(main(r"\emph{Hi}.").encode()))
    assert places(document) == [("Hi.", "2101.01")]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(main("Hi.").encode())))
    assert places(read_document("-")) == [("Hi.", "stdin")]


def test_a_paper_needs_only_the_files_that_it_lists():
    files = {name: text.encode() for name, text in PROJECT.items()}
    thesis, letter = main_papers(files)
    assert letter.needs == ("letter.tex",)
    shipped = {name: files[name] for name in thesis.needs}
    assert read_paper(thesis, shipped) == read_paper(thesis, files)


def test_chapters_with_no_main_file_are_read_in_name_order_and_once(tmp_path):
    files = {
        "ch10.tex": r"Ten \x.",
        "ch2.tex": r"Two. \input{a}",
        "a.tex": "In.",
        "z.tex": r"\def\x{too}",
    }
    document = read_document(write(tmp_path, files | {"README.md": "No."}))
    assert [one.text for one in document.sentences] == ["Two.", "In.", "Ten too."]


def test_a_markdown_folder(tmp_path):
    document = read_document(write(tmp_path, {"b.md": "Two.", "a/x.MD": "One."}))
    assert places(document) == [("One.", "a/x.MD"), ("Two.", "b.md")]


def test_includes_stay_inside_the_folder(tmp_path):
    body = rf"Kept. \input{{../private}} \input{{{tmp_path.as_posix()}/private}} \input{{link}}"
    write(tmp_path, {"private.tex": "Private.", "p/main.tex": main(body)})
    (tmp_path / "p/link.tex").symlink_to(tmp_path / "private.tex")
    for paper in ("p", "p/main.tex"):
        document = read_document(tmp_path / paper)
        assert places(document) == [("Kept.", "main.tex")]
        assert ["outside" in one.message for one in document.warnings] == [True] * 3


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("utf-16", "Café au lait."), ("latin-1", "Café au lait.")]
    + [
        (name, "この問題を解くための手法を提案する．") for name in ("cp932", "euc_jp", "iso2022_jp")
    ],
)
def test_other_encodings(tmp_path, encoding, text):
    assert places(read_bytes(tmp_path, "a.tex", main(text).encode(encoding))) == [(text, "a.tex")]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.tex", b"", "is empty"),
        ("a.tex", b"% only a comment", "holds no text"),
        ("a.tex", bytes(range(256)) * 9, "is not text"),
        ("a.zip", zipped(PROJECT)[:90], "damaged archive"),
        ("a.tar.gz", tarred(PROJECT)[:90], "damaged archive"),
        ("a.zip", zipped({"a.png": "x"}), "holds no paper"),
    ],
    ids=range(6),
)
def test_bad_input_is_one_clear_line(tmp_path, name, data, cause):
    with pytest.raises(InputError, match=cause):
        read_bytes(tmp_path, name, data)


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(archive, "MAX_BYTES", 50_000)
    with pytest.raises(InputError, match="unpacks to more than"):
        read_bytes(tmp_path, "a", pack({"a.tex": "x" * 60_000}))


def test_a_readme_does_not_hide_the_paper_beside_it(tmp_path):
    (tmp_path / "README.md").write_text("About this folder.")
    (tmp_path / "long.html").write_text("<html><body><p>The longer paper.</p></body></html>")
    (tmp_path / "short.html").write_text("<html><body><p>Shorter.</p></body></html>")
    document = read_document(tmp_path)
    assert document.source == "long.html"
    assert "short.html" in document.warnings[0].message
