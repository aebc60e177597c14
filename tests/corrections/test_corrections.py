import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from glossator.analysis import Analysis, Correction, Definition, Entry, Equation, Problem, Symbol
from glossator.corrections import apply_corrections, read_corrections
from glossator.corrections.anchors import pieces_of
from glossator.corrections.records import to_records
from glossator.document import Document, Location, Maths, Sentence, find_maths
from glossator.errors import InputError
from glossator.records import read_records
from glossator.symbols.composed import with_composed

HEAT = "Here $c_p$ is the heat capacity (J/K) of the liquid and $k$ is large."
ENDS = "The inlet and outlet temperatures are $T_1$ and $T_2$, and $Q = UA T_1$."
TROUBLE = "However, the pump stalls at low speed."


def paper(texts, rows, problems=()):
    """`rows` gives each symbol's meanings, as words of the sentences."""
    places = [Location("a.tex", 10 + n, sentence=n) for n in range(len(texts))]
    sentences = [
        Sentence(text, place, tuple(Maths(span, place) for span in find_maths(text)))
        for text, place in zip(texts, places, strict=True)
    ]

    def quote(words):
        sentence = next(one for one in sentences if words in one.text)
        start = sentence.text.index(words)
        return sentence.text, ((start, start + len(words)),), sentence.location

    return Analysis(
        source="a.tex",
        title=None,
        language="en",
        warnings=(),
        symbols=tuple(
            Symbol(
                name,
                1,
                tuple(Definition(w, None, None, "prose", 0.9, *quote(w)) for w in meanings),
                places[0],
            )
            for name, meanings in rows.items()
        ),
        equations=(Equation("1", "Q = k", "k", ("Q", "k"), places[0]),),
        problems=tuple(Problem(w, *quote(w)[:2], None, 0.9, quote(w)[2], None) for w in problems),
        document=Document("a.tex", None, "en", tuple(sentences), ()),
    )


PAPER = paper(
    [HEAT, ENDS, TROUBLE],
    {"c_{p}": ["heat"], "k": ["large"], "T_{1}": [], "T_{2}": ["outlet temperatures"]},
    ["the pump stalls at low speed"],
)
FIX = {"symbol": "c_p", "was": "heat", "text": "heat capacity", "unit": "J/K"}
REJECT = {"symbol": "k", "was": "large", "reject": True}
ADD = {"symbol": "$T_1$", "text": "inlet temperatures", "sentence": ENDS}


def toml(entries):
    tables = ("".join(f"{k} = {json.dumps(v)}\n" for k, v in entry.items()) for entry in entries)
    return "format_version = 1\n" + "".join(f"[[correction]]\n{table}" for table in tables)


@pytest.fixture
def file(tmp_path):
    def file(*entries):
        path = tmp_path / "fixes.toml"
        path.write_text(toml(entries), "utf-8")
        return path

    return file


def meanings(analysis):
    return {s.latex: [row.text for row in s.definitions] for s in analysis.symbols}


def test_rows_are_fixed_added_and_rejected(file):
    fixed = apply_corrections(PAPER, file(FIX, REJECT, ADD))
    assert meanings(fixed) == {
        "c_{p}": ["heat capacity"],
        "k": [],
        "T_{1}": ["inlet temperatures"],
        "T_{2}": ["outlet temperatures"],
    }
    capacity, inlet = fixed.symbols[0].definitions[0], fixed.symbols[2].definitions[0]
    assert (capacity.origin, capacity.unit, capacity.score) == ("correction", "J/K", 1)
    assert capacity.normal_unit
    assert [ENDS[a:b] for a, b in inlet.pieces] == ["inlet", "temperatures"]
    assert inlet.location.line == 11
    assert fixed.warnings == ()


def test_a_unit_or_value_alone_goes_to_the_first_row(file):
    fixed = apply_corrections(PAPER, file({"symbol": "c_p", "unit": "furlongs?", "value": 4.2}))
    [row] = fixed.symbols[0].definitions
    assert (row.text, row.unit, row.normal_unit, row.value) == ("heat", "furlongs?", None, "4.2")


def test_a_rejected_symbol_leaves_the_equations(file):
    fixed = apply_corrections(PAPER, file({"symbol": "k", "reject": True}))
    assert "k" not in meanings(fixed)
    assert (fixed.equations[0].defines, fixed.equations[0].symbols) == (None, ("Q",))


def test_letters_read_as_a_product_can_be_given_a_row(file):
    fixed = apply_corrections(PAPER, file({"symbol": "UA", "text": "conductance"}))
    [row] = fixed.symbols[-1].definitions
    assert (fixed.symbols[-1].latex, row.sentence, row.pieces) == ("UA", ENDS, ())


def test_a_composed_meaning_follows_its_base(file):
    plain = paper(["$T$ is the gas temperature at the inlet."], {"T": ["gas"], "T_{in}": ["inlet"]})
    base, inlet = plain.symbols
    subscripts = (Entry("in", replace(inlet.definitions[0], origin="nomenclature")),)
    symbols = with_composed([base, replace(inlet, definitions=())], subscripts)
    composed = replace(plain, symbols=symbols, subscripts=subscripts)
    fixed = apply_corrections(composed, file({"symbol": "T", "was": "gas", "text": "temperature"}))
    assert "temperature" in meanings(fixed)["T_{in}"][0]
    rejection = file({"symbol": "T_{in}", "was": meanings(composed)["T_{in}"][0], "reject": True})
    assert meanings(apply_corrections(composed, rejection))["T_{in}"] == []


def test_entries_follow_moved_and_reworded_sentences(file):
    heat = "Here $c_p$ is the molar heat capacity (J/K) of the fluid and $k$ is large."
    ends = "The inlet and outlet temperatures are called $T_1$ and $T_2$."
    revised = paper(
        ["A new opening.", ends, heat], {"c_{p}": ["molar heat"], "k": ["large"], "T_{1}": []}
    )
    fixed = apply_corrections(revised, file(FIX | {"sentence": HEAT}, REJECT, ADD))
    assert meanings(fixed) == {"c_{p}": ["heat capacity"], "k": [], "T_{1}": ["inlet temperatures"]}
    assert fixed.symbols[0].definitions[0].location.line == 12
    assert fixed.symbols[2].definitions[0].sentence == ends
    assert fixed.warnings == ()


def test_a_fix_holds_once_the_paper_is_read_rightly(file):
    fixed = apply_corrections(paper([HEAT], {"c_{p}": ["heat capacity"]}), file(FIX))
    assert (meanings(fixed), fixed.warnings) == ({"c_{p}": ["heat capacity"]}, ())


def test_a_rejection_does_not_take_a_better_row_with_it(file):
    entry = {"symbol": "c_p", "was": "heat", "reject": True, "sentence": HEAT}
    fixed = apply_corrections(paper([HEAT], {"c_{p}": ["heat capacity"]}), file(entry))
    assert meanings(fixed) == {"c_{p}": ["heat capacity"]}
    assert 'now gives "heat capacity"' in fixed.warnings[0].message


def test_entries_that_no_longer_match_are_reported_by_line_and_kept(file):
    path = file({"symbol": "z", "text": "height"}, {"problem": "it leaks", "reject": True})
    fixed = apply_corrections(PAPER, path)
    assert [str(warning.location) for warning in fixed.warnings] == [f"{path}:2", f"{path}:5"]
    assert (fixed.symbols, fixed.problems) == (PAPER.symbols, PAPER.problems)
    assert PAPER.corrections == ()
    assert fixed.corrections[0] == Correction(symbol="z", text="height")


def test_problems_are_reworded_rejected_and_added(file):
    old = "the pump stalls at a low speed"
    [problem] = apply_corrections(PAPER, file({"problem": old, "text": "pump stalls"})).problems
    assert problem.content == TROUBLE[slice(*problem.pieces[0])] == "pump stalls"
    assert apply_corrections(PAPER, file({"problem": old, "reject": True})).problems == ()
    added = apply_corrections(PAPER, file({"problem": "$k$ is large", "sentence": HEAT}))
    assert [one.location.sentence for one in added.problems] == [2, 0]


def test_entries_for_a_part_that_was_not_asked_for_are_not_reported(file):
    symbols_only = replace(PAPER, only="symbols", problems=())
    assert not apply_corrections(symbols_only, file({"problem": "x", "reject": True})).warnings


WORDS = st.sampled_from(["heat", "heat capacity", "large", "inlet temperatures"])
NAMED = {"symbol": st.sampled_from(["c_p", "k", "T_1", "UA", "z"])}
ANCHORS = {"was": WORDS, "sentence": st.sampled_from([HEAT, ENDS])}
ENTRIES = st.fixed_dictionaries(NAMED | {"text": WORDS}, optional=ANCHORS) | st.fixed_dictionaries(
    NAMED | {"reject": st.just(True)}, optional=ANCHORS
)


@given(st.lists(ENTRIES, max_size=5))
def test_applying_twice_changes_nothing(entries):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fixes.toml")
        path.write_text(toml(entries), "utf-8")
        once = apply_corrections(PAPER, path)
        assert apply_corrections(Analysis.from_json(once.to_json()), path) == once
    for row in (row for symbol in once.symbols for row in symbol.definitions if row.pieces):
        assert " ".join(row.sentence[a:b] for a, b in row.pieces) == row.text


def test_japanese_pieces_need_no_space():
    sentence = "$T_1$と$T_2$は入口と出口の温度である．"
    assert [sentence[a:b] for a, b in pieces_of("入口の温度", sentence)] == ["入口", "の温度"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    path, text = tmp_path / "修正 1.TOML", "定圧における液体の比熱である"
    path.write_bytes(f"[[correction]]\r\nsymbol = 'c_p'\r\ntext = '{text}'\r\n".encode(encoding))
    assert list(read_corrections(path)) == [Correction(symbol="c_{p}", text=text)]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("\nformat_version = 2\n[[future]]", 2, "upgrade"),
        ("\n[correction]\nsymbol = 'k'", 2, "[[correction]]"),
        ("\n\n[[corrections]]\nsymbol = 'k'", 3, "[[correction]]"),
        ("[[correction]]\nsymbol = k", 2, "Invalid value"),
        ('[[correction]]\nsymbol = "\\alpha"', 2, "single quotes"),
        ('[[correction]]\ntext = "angle"\nsymbol = "\\theta"', 3, "single quotes"),
        (toml([REJECT]) + "[[correction]]\nsymbol = 'k'\ntxet = 'a'", 8, "`txet`"),
        ("[[correction]]\nsymbol = 'k'\nreject = 'yes'", 3, "true or false"),
        ("[[correction]]\nsymbol = 'k'\ntext = 'a'\nreject = true", 4, "rejects"),
        ("[[correction]]\nsymbol = 'k'\ntext = ''", 3, "empty"),
        ("\n[[correction]]\nsymbol = 'k'", 2, "give `text`"),
        ("\n[[correction]]\ntext = 'a'", 2, "either"),
        ("correction = [{symbol = 'k'}]", 1, "give `text`"),
    ],
)
def test_a_fault_is_named_by_file_and_line(tmp_path, text, line, words):
    path = tmp_path / "fixes.toml"
    path.write_text(text, "utf-8")
    with pytest.raises(InputError) as fault:
        read_corrections(path)
    assert str(fault.value).startswith(f"{path}:{line}: ")
    assert words in str(fault.value)


def test_records_label_every_span_of_a_corrected_sentence(file):
    (heat, ends), notices = to_records(PAPER, file(FIX, REJECT, ADD))
    assert (heat.spans, ends.spans) == (tuple(find_maths(HEAT)), tuple(find_maths(ENDS)))
    capacity, k = heat.symbols
    assert [HEAT[a:b] for a, b in (*capacity.definition, capacity.unit)] == ["heat capacity", "J/K"]
    assert k.definition == ()
    quoted = [[ENDS[a:b] for a, b in label.definition] for label in ends.symbols[:2]]
    assert quoted == [["inlet", "temperatures"], ["outlet temperatures"]]
    assert notices == []


def test_words_that_the_sentence_lacks_give_no_record(file):
    records, notices = to_records(PAPER, file(FIX | {"text": "specific heat"}, REJECT))
    assert records == []
    assert "give a `sentence`" in notices[0].message


def test_the_command_writes_records_that_training_reads(run, example, file, tmp_path):
    sentence = "A jacket removes the heat of reaction $\\Delta H$:"
    path = file({"symbol": "\\Delta H", "text": "reaction", "sentence": sentence})
    assert run("corrections", example, path, "-o", tmp_path / "r.jsonl").status == 0
    [record] = read_records(tmp_path / "r.jsonl")
    assert record.text[slice(*record.symbols[0].definition[0])] == "reaction"
    refused = run("corrections", example, path, "-o", path)
    assert (refused.status, "is an input" in refused.err) == (1, True)
