import json
import subprocess
import sys

import pytest

import glossator
from glossator.symbols.prose import read_prose


def best(analysis):
    return {s.latex: s.definitions[0].text if s.definitions else None for s in analysis.symbols}


def test_the_example(example):
    analysis = glossator.read(example)
    meanings = best(analysis)
    assert meanings["q"] == "volumetric flow rate"
    assert meanings["T_{c}"] == "coolant temperature"
    assert meanings[r"\Delta H"] == "heat of reaction"
    assert meanings["R"] is None
    assert "z" not in meanings
    rate = analysis.equations[1]
    assert (rate.number, rate.defines, rate.symbols) == ("2", "k", ("k", "k_{0}", "E", "R", "T"))


def test_every_definition_is_quoted_from_its_place(example):
    analysis = glossator.read(example)
    lines = example.read_text("utf-8").split("\n")
    definitions = [one for symbol in analysis.symbols for one in symbol.definitions]
    assert len(definitions) > 10
    for one in definitions:
        assert one.sentence == analysis.document.sentences[one.location.sentence].text
        assert one.text == " ".join(one.sentence[slice(*piece)] for piece in one.pieces)
        assert "$" in lines[one.location.line - 1] or "=" in lines[one.location.line - 1]


def test_the_readme_shows_the_real_output(run, example):
    readme = (example.parent.parent / "README.md").read_text("utf-8")
    assert run("read", example).out in readme


def test_saved_json_loads_to_an_equal_analysis(run, example, tmp_path):
    saved = tmp_path / "Tank.JSON"
    assert run("read", example, "-o", saved) == (0, "", "")
    assert glossator.Analysis.from_json(saved.read_bytes()) == glossator.read(example)
    location = json.loads(saved.read_bytes())["symbols"][0]["definitions"][0]["location"]
    assert location.keys() >= {"file", "line", "page", "sentence"}


def test_a_newer_format_is_refused():
    with pytest.raises(glossator.InputError, match="upgrade"):
        glossator.Analysis.from_json('{"format_version": 2}')


def test_a_paper_in_both_languages_from_standard_input(run):
    text = "ここで，$T$は温度である．圧力を$p$とする．\n\nHere $v$ is the mean velocity.\n"
    result = run("read", "-", "--format", "json", stdin=text.encode("cp932"))
    analysis = glossator.Analysis.from_json(result.out)
    assert analysis.language == "ja"
    assert best(analysis) == {"T": "温度", "p": "圧力", "v": "mean velocity"}


def test_a_symbol_with_two_meanings_shows_both(run):
    text = b"Here $T$ is the wall temperature.\n\nIn this section, $T$ is the oscillation period."
    out = run("read", "-", stdin=text).out
    assert "wall temperature" in out
    assert "oscillation period" in out


def test_a_papers_text_cannot_drive_the_terminal(run, tmp_path):
    paper = tmp_path / "a\u202eb.md"
    rows = "| $x$ | [red]size[/red] &#27;[2J |\n| $y$ | width |"
    paper.write_text(f"# Nomenclature\n\n| Symbol | Meaning |\n|---|---|\n{rows}\n", "utf-8")
    out = run("read", paper).out
    assert "[red]size[/red]" in out
    assert not {"\x1b", "\u202e"} & set(out)


@pytest.mark.parametrize(("data", "cause"), [(b"", "empty"), (bytes(range(256)), "not text")])
def test_bad_input_gets_one_line(run, tmp_path, data, cause):
    (tmp_path / "a.tex").write_bytes(data)
    status, out, err = run("read", tmp_path / "a.tex")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_the_input_is_never_overwritten(run, tmp_path):
    paper = tmp_path / "paper.txt"
    paper.write_text("Here $T$ is the temperature.")
    assert run("read", paper, "-o", paper).status == 1
    assert run("read", tmp_path, "-o", paper).status == 1
    assert paper.read_text() == "Here $T$ is the temperature."


def test_wrong_usage_and_a_missing_model(run, example, tmp_path):
    assert run("read", example, "-o", tmp_path / "out.xyz").status == 2
    status, _, err = run("read", example, "--model", tmp_path)
    assert status == 1
    assert "no model folder" in err


def test_reading_loads_no_torch_and_help_loads_no_model(example):
    code = (
        "import sys, glossator, glossator.cli\n"
        "assert not {'numpy', 'onnxruntime', 'tokenizers'} & set(sys.modules)\n"
        f"glossator.read({str(example)!r})\n"
        "assert not {'torch', 'transformers'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_subscript_that_the_prose_explains_is_no_symbol(run):
    text = b"The subscripts $g$ and $l$ denote the gas phase and the liquid phase, respectively."
    analysis = glossator.Analysis.from_json(run("read", "-", "--format", "json", stdin=text).out)
    assert [entry.name for entry in analysis.subscripts] == ["g", "l"]
    assert analysis.symbols == ()


def test_a_cell_that_names_its_symbol_gives_the_rows_value_and_unit(run):
    table = b"| Parameter | Value | Unit |\n|---|---|---|\n| Tube diameter, $D$ | 0.1 | m |\n"
    analysis = glossator.Analysis.from_json(run("read", "-", "--format", "json", stdin=table).out)
    [found] = analysis.symbols[0].definitions
    assert (found.text, found.value, found.unit, found.origin) == (
        "Tube diameter",
        "0.1",
        "m",
        "table",
    )


def test_an_equation_does_not_take_the_words_of_a_symbol_beside_it(latex):
    text = "It is given by Equation 4, where $a$ is the speed of sound in the gas. $$M = u / a$$"
    document = latex(text)
    assert [finding.name for finding in read_prose(document, (), ())] == ["a"]
