import io
import re
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import glossator

FIX = 'format_version = 1\n[[correction]]\nsymbol = "Q"\ntext = "heat flow"\n'


def glossator_process(*arguments, **streams):
    command = [sys.executable, "-m", "glossator", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=False, **streams)


@pytest.mark.parametrize(
    ("suffix", "form"),
    [
        ("txt", "table"),
        ("json", "json"),
        ("CSV", "csv"),
        ("md", "md"),
        ("tex", "latex"),
        ("html", "html"),
    ],
)
def test_the_suffix_picks_the_format(run, saved, suffix, form):
    output = saved.with_name(f"out.{suffix}")
    assert run("read", saved, "-o", output)[:2] == (0, "")
    assert output.read_bytes().decode() == run("read", saved, "--format", form).out
    assert "heat capacity" in output.read_text("utf-8")


def test_the_format_outranks_the_suffix(run, saved):
    output = saved.with_name("out.tex")
    run("read", saved, "-o", output, "--format", "nomencl")
    assert r"\nomenclature[a]{$c_{p}$}" in output.read_text("utf-8")


@pytest.mark.parametrize("form", ["csv", "md", "latex"])
def test_only_one_part_is_written(run, saved, form):
    symbols = run("read", saved, "--format", form, "--only", "symbols")
    problems = run("read", saved, "--format", form, "--only", "problems")
    assert "heat capacity" in symbols.out
    assert "problem" not in symbols.out.lower()
    assert "wall fouls" in problems.out
    assert not re.search("(?i)symbol|equation", problems.out)
    assert symbols.err == problems.err == ""


def test_csv_says_that_the_problems_are_not_in_it(run, saved):
    assert "--only problems" in run("read", saved, "--format", "csv").err


def test_nomencl_is_not_for_problems(run, saved):
    assert run("read", saved, "--format", "nomencl", "--only", "problems").status == 2
    run("read", saved, "--only", "problems", "-o", saved.with_name("problems.json"))
    assert run("read", saved.with_name("problems.json"), "--format", "nomencl").status == 1


def test_xlsx_goes_to_a_pipe_but_not_to_a_terminal(run, saved, monkeypatch):
    piped = glossator_process("read", saved, "--format", "xlsx", "--only", "problems").stdout
    assert openpyxl.load_workbook(io.BytesIO(piped)).sheetnames == ["Problems"]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert run("read", saved, "--format", "xlsx")[:2] == (2, "")
    assert run("read", saved, "-o", saved.with_suffix(".xlsx")).status == 0


@pytest.mark.parametrize("form", ["json", "csv", "md", "latex", "nomencl"])
def test_no_format_drives_the_terminal(run, saying, form):
    analysis = saying("a\x1b[2J\x9b\u202e $\x1b\x9b$")
    status, out, _ = run("read", "-", "--format", form, stdin=analysis.to_json().encode())
    assert status == 0
    assert not {"\x1b", "\x9b", "\u202e"} & set(out)
    assert form != "json" or glossator.Analysis.from_json(out) == analysis


def test_corrections_are_applied_and_never_overwritten(run, saved):
    fixes = saved.with_name("fixes.txt")
    fixes.write_text(FIX)
    assert "| $Q$ | heat flow |" in run("read", saved, "--corrections", fixes, "--format", "md").out
    assert glossator.read(saved, corrections=fixes).symbols[2].definitions[0].text == "heat flow"
    assert run("read", saved, "--corrections", fixes, "-o", fixes).status == 1
    assert fixes.read_text() == FIX


def test_a_corrected_analysis_can_be_saved_and_loaded(run, saved):
    fixes, again = saved.with_name("fixes.toml"), saved.with_name("again.json")
    fixes.write_text(FIX + '[[correction]]\nsymbol = "z"\nreject = true\n')
    assert "no longer matches" in run("read", saved, "--corrections", fixes, "-o", again).err
    assert glossator.read(again).symbols == glossator.read(saved, corrections=fixes).symbols


def test_neither_a_saved_analysis_nor_its_paper_is_overwritten(run, saved):
    paper, link = saved.with_name("tank.tex"), saved.with_name("link.json")
    paper.write_text("The paper.")
    link.hardlink_to(saved)
    before = saved.read_bytes()
    assert [run("read", saved, "-o", one).status for one in (saved, link, paper)] == [1, 1, 1]
    with saved.open("rb") as stdin:
        assert glossator_process("read", "-", "-o", saved, stdin=stdin).returncode == 1
    assert (saved.read_bytes(), paper.read_text()) == (before, "The paper.")


def test_a_file_of_macros_is_not_overwritten(run, tmp_path):
    (tmp_path / "main.tex").write_text(r"\input{macros}\begin{document}Words.\end{document}")
    (tmp_path / "macros.tex").write_text(r"\def\a{b}")
    assert "is an input" in run("read", tmp_path / "main.tex", "-o", tmp_path / "macros.tex").err
    assert (tmp_path / "macros.tex").read_text() == r"\def\a{b}"


def test_an_earlier_result_is_replaced_only_by_a_whole_one(run, saved):
    output = saved.with_name("out.md")
    output.write_text("old")
    assert run("read", saved, "-o", output, "--corrections", saved.with_name("none")).status == 1
    assert output.read_text() == "old"
    assert run("read", saved, "-o", output).status == 0
    assert output.read_text("utf-8").startswith("# A tank")
    assert set(saved.parent.iterdir()) == {saved, output}


def test_an_output_that_cannot_be_written_gets_one_line(run, saved):
    for output in (saved.parent, saved.parent / "no folder" / "out.md"):
        status, _, err = run("read", saved, "--format", "md", "-o", output)
        assert (status, err.count("\n")) == (1, 1)
        assert "cannot write" in err


def test_the_manuals_example_runs(saved, capsys):
    page = (Path(__file__).parents[2] / "docs" / "exports.md").read_text("utf-8")
    [code] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(code.replace('"paper.json"', repr(str(saved))))
    assert "heat capacity" in capsys.readouterr().out
