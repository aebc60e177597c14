"""The bundled models, on sentences of our own."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glossator.document import find_maths
from glossator.models import answer_records
from glossator.models.encoding import MAX_TOKENS
from glossator.records import Label, Record


def record(text):
    return Record(text, tuple(map(Label, find_maths(text))))


def meanings(text):
    [answers] = answer_records([record(text)])
    return ["+".join(text[slice(*piece)] for piece in one.label().definition) for one in answers]


SENTENCES = {
    r"where $\mu$ is the dynamic viscosity and $d$ is the pipe diameter.": [
        "dynamic viscosity",
        "pipe diameter",
    ],
    r"The Biot number is given by $$Bi = h L / k.$$": ["Biot number"],
    "Here $T_i$ and $T_o$ are the inlet and outlet temperatures, respectively.": [
        "inlet+temperatures",
        "outlet temperatures",
    ],
    "An increase in $T$ makes $k$ larger.": ["", ""],
    "ここで，$T$は温度，$p$は圧力である．": ["温度", "圧力"],
    "粒子の質量を$m$とする。": ["粒子の質量"],
    "$N$が大きいほど誤差は小さくなる．": [""],
}


@pytest.mark.parametrize("text", SENTENCES)
def test_plain_cases(text):
    assert meanings(text) == SENTENCES[text]


def test_a_unit_is_found():
    text = "where $h$ is the specific enthalpy (kJ/kg)."
    [[answer]] = answer_records([record(text)])
    assert text[slice(*answer.unit)] == "kJ/kg"


def test_a_long_sentence_is_read_to_its_end():
    text = "where " + "$m$ is the total mass, " * MAX_TOKENS + "and $v$ is the final velocity."
    found = meanings(text)
    assert found[-1] == "final velocity"
    assert found.count("total mass") > 0.8 * MAX_TOKENS


@settings(max_examples=10)
@given(st.lists(st.sampled_from(list(SENTENCES)), min_size=1, max_size=6))
def test_a_sentence_gets_the_same_answer_in_any_batch(texts):
    records = list(map(record, texts))
    assert answer_records(records) == [answer_records([one])[0] for one in records]


@settings(max_examples=40)
@given(st.text(max_size=20), st.text(max_size=20), st.sampled_from(["", " is the ", "は温度"]))
def test_every_piece_lies_in_its_sentence(before, after, middle):
    text = f"{before}$x${middle}{after}"
    [[answer]] = answer_records([Record(text, (Label((len(before), len(before) + 3)),))])
    assert answer.pieces
    assert all(0 <= start < end <= len(text) for start, end in answer.pieces)
    assert 0 <= answer.score <= 1
