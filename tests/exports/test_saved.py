import json
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import glossator
from glossator.writers.formats import Format, render

SCHEMA = Path(__file__).parents[2] / "docs" / "analysis.schema.json"


def changed(analysis, path, value):
    whole = part = json.loads(analysis.to_json())
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        part = part[step]
    part[last] = value
    return json.dumps(whole)


def leaves(value, path=""):
    if not isinstance(value, dict | list):
        return [path[1:]]
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return [leaf for key, inner in items for leaf in leaves(inner, f"{path}.{key}")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp932"])
def test_a_saved_analysis_loads_however_an_editor_saved_it(analysis, tmp_path, run, encoding):
    text = json.dumps(json.loads(analysis.to_json()), indent=2, ensure_ascii=False)
    data = text.replace("\n", "\r\n").encode(encoding)
    (tmp_path / "no suffix").write_bytes(data)
    assert glossator.read(tmp_path / "no suffix") == analysis
    assert run("read", "-", "--format", "json", stdin=data) == (0, analysis.to_json() + "\n", "")


def test_only_leaves_the_other_part_out(analysis, saved):
    assert glossator.read(saved, only="symbols") == replace(analysis, only="symbols", problems=())
    rest = replace(analysis, only="problems", symbols=(), subscripts=(), equations=())
    assert glossator.read(saved, only="problems") == rest


def test_a_part_that_was_not_saved_is_read_from_the_saved_paper(saved):
    saved.write_text(glossator.read(saved, only="problems").to_json(), "utf-8")
    assert glossator.read(saved).only == "problems"
    assert "c_{p}" in [symbol.latex for symbol in glossator.read(saved, only="symbols").symbols]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("format_version", 2, "upgrade"),
        ("format_version", 0, "format_version"),
        ("symbols.0.mentions", "many", "$.symbols[0].mentions"),
        ("symbols.0.definitions.0.pieces.0.1", 999, "[18, 999] is no span"),
        ("symbols.0.location.sentence", 5, "no sentence 5"),
        ("subscripts.0.definition.location.sentence", -1, "no sentence -1"),
        ("equations.0.location.sentence", 99, "no sentence 99"),
        ("problems.0.pieces.0.0", -4, "[-4, 14] is no span"),
        ("problems.0.solution.location.sentence", 7, "no sentence 7"),
        ("document.blocks.0.end", 6, "[0, 6] is no span"),
        ("document.sentences.1.maths.0.span.1", 99, "of sentence 1"),
        ("document.sentences.1.cells", [[0, 3], [2, 4]], "overlaps"),
        ("document.sentences.1.location.sentence", 3, "sentence 1 is numbered 3"),
    ],
)
def test_damage_gets_one_line(analysis, saved, run, path, value, cause):
    saved.write_text(changed(analysis, path, value))
    status, out, err = run("read", saved)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert saved.name in err
    assert cause in err


@pytest.mark.parametrize("text", ["", "[]", "words", '{"format_version": 1, "sou', '{"a":' * 9999])
def test_other_json_gets_one_line(saved, run, text):
    saved.write_text(text)
    status, out, err = run("read", saved)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "not a saved analysis" in err


@given(st.data(), st.sampled_from([None, -1, 0, 3, 10**30, "", "$", "\\"]))
def test_a_changed_file_is_refused_or_can_be_written_in_every_format(analysis, data, value):
    path = data.draw(st.sampled_from(leaves(json.loads(analysis.to_json()))))
    try:
        loaded = glossator.Analysis.from_json(changed(analysis, path, value))
    except glossator.InputError as error:
        assert "\n" not in str(error)
    else:
        assert all(render(loaded, form) for form in Format)


def test_the_published_schema_is_current(run):
    assert run("schema").out == SCHEMA.read_text("utf-8"), f"run: glossator schema -o {SCHEMA}"


def test_the_schema_takes_an_analysis_and_refuses_a_wrong_one(analysis):
    schema = json.loads(SCHEMA.read_bytes())
    jsonschema.validate(json.loads(analysis.to_json()), schema)
    for path, value in [("symbols.0.definitions.0.origin", "guess"), ("format_version", 2)]:
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(json.loads(changed(analysis, path, value)), schema)
