"""What counts as a paper, and when it is read again. Papers are read in this process."""

import io
import json
import os
import sqlite3
import sys
import zipfile
from concurrent.futures import Future
from contextlib import closing, nullcontext

import pytest

from glossator import Analysis, InputError, pipeline
from glossator.library import Library, child, fingerprints, pools
from glossator.readers import read_document


def main(body):
    return f"\\documentclass{{article}}\\begin{{document}}\n{body}\n\\end{{document}}"


@pytest.fixture(autouse=True)
def reads(monkeypatch):
    """The main file of each paper that is read."""
    reads = []

    def analyse(document, models):
        return Analysis(
            source=document.source,
            title=None,
            language="en",
            warnings=document.warnings,
            document=document,
        )

    def submit(task):
        reads.append(next(iter(task.files)))
        future = Future()
        future.set_result(child._read(task, []))
        return future

    pool = pools.Pool(submit, Future.result, lambda: 1)
    monkeypatch.setattr(pipeline, "analyse", analyse)
    monkeypatch.setattr(pools, "local_pool", lambda *_: nullcontext(pool))
    return reads


def text_of(library, name):
    return " ".join(sentence.text for sentence in library.analysis(name).document.sentences)


def test_a_main_file_with_its_includes_is_one_paper_and_so_is_every_other(write, library, stored):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("main.tex", main("Packed."))
    folder = write(
        {
            "a/main.tex": main(r"\input{parts/one}"),
            "a/parts/one.tex": r"One. \input{table.txt}",
            "a/table.txt": "Table.",
            "a/reply.tex": main("Reply."),
            "a/draft.tex": "A draft.",
            "a/figure.png": b"\x89PNG",
            "論文 1.MD": "温度を測る。".encode("utf-16"),
            "b.zip": packed.getvalue(),
            ".git/notes.txt": "Hidden.",
        }
    )
    report = library.index(folder)
    assert stored() == ["a/draft.tex", "a/main.tex", "a/reply.tex", "b.zip", "論文 1.MD"]
    assert str(report) == "5 stored, 0 skipped, 0 failed"
    assert report.notes == ["files passed over, of kinds that are not read: 1 (.png)"]
    assert library.analysis("a/main.tex").document == read_document(folder / "a/main.tex")


def test_includes_above_the_main_file_and_by_a_macro(write, library, stored):
    folder = write(
        {
            "p/src/main.tex": main(r"\input{../common}"),
            "p/common.tex": "Common.",
            "q/main.tex": main(r"\newcommand{\chap}[1]{\input{#1}}\chap{one}"),
            "q/one.tex": "Chapter.",
            "q/reply.tex": main("Reply."),
        }
    )
    assert "names files by macros" in library.index(folder).notes[0]
    assert library.index(folder / "q/main.tex").skipped == 1
    assert [text_of(library, name) for name in stored()] == ["Common.", "Chapter.", "Reply."]


def test_overlapping_paths_store_nothing_twice(write, library, stored, monkeypatch):
    folder = write({"a/main.tex": main(r"\input{one}"), "a/one.tex": "One.", "b.txt": "Text."})
    monkeypatch.chdir(folder)
    assert library.index(["a/one.tex", "a/main.tex"]).stored == 1
    assert str(library.index([".", "a", folder / "b.txt"])) == "1 stored, 1 skipped, 0 failed"
    assert stored() == ["a/main.tex", "b.txt"]


def test_only_a_changed_paper_is_read_again(write, library, reads):
    folder = write({"main.tex": main(r"\input{one}\input{two}"), "one.tex": "Old.", "b.txt": "B."})
    library.index(folder)
    reads.clear()
    write({"b.txt": "B."})
    assert str(library.index(folder)) == "0 stored, 2 skipped, 0 failed"
    write({"one.tex": "New."})  # The same size and date.
    library.index(folder)
    write({"two.tex": " Found."})
    library.index(folder)
    assert reads == ["main.tex", "main.tex"]
    assert text_of(library, "main.tex") == "New. Found."


def test_a_rerun_opens_no_paper(write, library, monkeypatch):
    folder = write({"main.tex": main(r"\input{one}"), "one.tex": "One."})
    library.index(folder)
    opened = []
    digest = fingerprints.file_digest
    monkeypatch.setattr(
        fingerprints, "file_digest", lambda path: opened.append(path) or digest(path)
    )
    monkeypatch.setattr("glossator.readers.folder.read_file", opened.append)
    assert library.index(folder).skipped == 1
    assert [path for path in opened if path.is_relative_to(folder)] == []


def test_a_changed_model_causes_a_new_reading(write, library, model):
    folder = write({"a.txt": "Text."})
    counts = [library.index(folder, models=models).stored for models in ([], [model], [model])]
    (model / "model.onnx").write_bytes(b"Weights")
    assert [*counts, library.index(folder, models=[model]).stored] == [1, 1, 0, 1]


def test_moved_gone_and_absorbed_papers(write, library, stored, reads):
    folder = write({"old/a.txt": "A.", "gone.txt": "Gone.", "one.tex": "One."})
    library.index(folder)
    reads.clear()
    (folder / "old").rename(folder / "new")
    (folder / "gone.txt").unlink()
    write({"main.tex": main(r"\input{one}")})
    assert len(library.index(folder).notes) == 2
    assert (stored(), reads) == (["gone.txt", "main.tex", "new/a.txt"], ["main.tex"])
    assert [paper.name for paper in library.remove_missing()] == ["gone.txt"]


def test_a_bad_paper_is_named_each_time_and_read_once(run, write, library, reads):
    folder = write({"bad.pdf": b"%PDF-1.4 no more", "good.txt": "Text."})
    first, second = (run("index", folder, "--library", library.path) for _ in range(2))
    assert first[:2] == (1, "1 stored, 0 skipped, 1 failed\n")
    assert second == (1, "0 stored, 1 skipped, 1 failed\n", first.err)
    assert sorted(reads) == ["bad.pdf", "good.txt"]
    cause = library.papers("bad.pdf")[0].failure
    assert first.err == f"failed: {folder / 'bad.pdf'}: {cause}\n"
    assert cause in " ".join(run("papers", "--library", library.path).out.split())
    with pytest.raises(InputError, match="could not be read"):
        library.analysis("bad.pdf")


def test_a_failed_change_keeps_the_earlier_reading(write, library):
    library.index(write({"a.txt": "Text."}))
    assert library.index(write({"a.txt": ""})).failed
    assert text_of(library, "a.txt") == "Text."
    assert library.index(write({"a.txt": "Text."})).skipped == 1
    assert library.papers()[0].failure is None


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such files")
def test_odd_files(write, library, stored, tmp_path):
    folder = write({os.fsdecode("温度.txt".encode("cp932")): "Text."})
    (tmp_path / "private.txt").write_text("Private.")
    (folder / "link.txt").symlink_to(tmp_path / "private.txt")
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "pipe.tex")
    report = library.index(folder)
    assert stored() == [r"\x89\xb7\x93x.txt"]
    assert sorted(report.failed) == [str(folder / "link.txt"), str(folder / "pipe.tex")]
    assert "a link to a folder" in report.notes[0]
    assert library.index(folder).skipped == 1


def test_listing_and_removing(run, write, library, stored):
    folder = write({"a/1.txt": "One.", "a/2.txt": "Two.", "ab.txt": "Other.", "c.txt": "Last."})
    library.index(folder)
    papers = ("papers", "--library", library.path)
    assert json.loads(run(*papers, "--format", "json").out)[0]["path"] == str(folder / "a/1.txt")
    assert run(*papers, "--format", "csv").out.count("\n") == 5
    assert run(*papers, "--remove").status == 2
    assert run(*papers, "--remove", "").status == 1
    assert run(*papers, "--remove", "c.txt", "unknown.txt").status == 1
    assert run(*papers, "--remove", "a", folder / "a/1.txt") == (0, "2 removed\n", "")
    assert stored() == ["ab.txt", "c.txt"]
    assert library.index(folder).stored == 2


@pytest.mark.parametrize("kind", ["byte", "text", "database", "newer", "cut"])
def test_a_file_that_cannot_be_used_gets_one_line_and_is_left_alone(run, write, library, kind):
    folder = write({"a.txt": "Text."})
    if kind in ("newer", "cut"):
        library.index(folder)
    if kind in ("database", "newer"):
        with closing(sqlite3.connect(library.path)) as db:
            db.execute("PRAGMA user_version = 2" if kind == "newer" else "CREATE TABLE mine (x)")
    elif kind == "cut":
        os.truncate(library.path, 9000)
    else:
        library.path.write_text("x" if kind == "byte" else "My thesis. " * 500)
    before = library.path.read_bytes()
    for command in (["index", folder], ["search", "x"], ["papers"], ["papers", "--remove", folder]):
        status, out, err = run(*command, "--library", library.path)
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert {"newer": "upgrade", "cut": "damaged"}.get(kind, "not a Glossator library") in err
    assert library.path.read_bytes() == before
    assert [path for path in folder.parent.iterdir() if path != folder] == [library.path]


def test_a_library_whose_making_was_cut_short_is_finished(write, library):
    with closing(sqlite3.connect(library.path)) as db:
        db.execute("PRAGMA journal_mode = WAL")
    assert library.index(write({"a.txt": "Text."})).stored == 1


def test_a_mistake_makes_no_library(run, write, library, tmp_path):
    folder = write({"a.txt": "Text."})
    for command in (
        ["search", "x"],
        ["index", folder / "no"],
        ["index", folder, "--model", folder],
    ):
        assert run(*command, "--library", library.path).status == 1
    assert run("index", folder, "--library", library.path, "--timeout", "0").status == 2
    assert not library.path.exists()
    with pytest.raises(InputError, match="unable to open"):
        Library(tmp_path / "no" / "library.db").index(folder)


def test_a_full_disk_keeps_the_finished_papers(run, write, library, stored, monkeypatch):
    folder = write({f"{n}.txt": os.urandom(4000).hex(" ", 4) for n in range(10)})
    connect = sqlite3.connect

    def small(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA max_page_count = 20")
        return db

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", small)
        status, _, err = run("index", folder, "--library", library.path)
    assert (status, err.count("\n")) == (1, 1)
    assert "the disk is full" in err
    kept = len(stored())
    assert 0 < kept < 10
    assert str(library.index(folder)) == f"{10 - kept} stored, {kept} skipped, 0 failed"
