"""What is made of the networks' numbers, with no trained model."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from glossator.document import find_maths
from glossator.models.problem_model import LINKS, PATTERNS, Judgement, Reading
from glossator.models.sentence_tokens import find_cues, tokenise
from glossator.problems.cues import tags_of
from glossator.problems.finder import Found
from glossator.problems.prose import prominence_of, translated
from glossator.problems.quote import content_of, solution_of
from glossator.problems.ranking import ranked

LETTERS = Tokenizer(models.BPE({"?": 0, "<": 1, ">": 2}, [], unk_token="?"))
LETTERS.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
LETTERS.post_processor = processors.TemplateProcessing("< $A >", None, [("<", 1), (">", 2)])


def judgement(**fields):
    return Judgement(**dict.fromkeys(Judgement._fields) | fields)


def test_a_cue_is_found_across_a_line_break():
    text = "この問\n題と今後の課題"
    assert [text[slice(*cue)] for cue in find_cues(text)] == ["問\n題", "課題"]
    [tokens] = tokenise(LETTERS, [text])
    assert [text[slice(*tokens.offsets[at])] for at in tokens.positions[:-1]] == ["問", "課"]


@given(st.text("ab $,問題モデル\n", min_size=1, max_size=300), st.integers(0, 99))
def test_content_lies_in_its_sentence_and_never_cuts_maths(text, seed):
    [tokens] = tokenise(LETTERS, [text])
    bounds = np.random.default_rng(seed).normal(size=(len(tokens.ids), 2))
    start, end = content_of(text, Reading(tokens, None, None, bounds))
    assert 0 <= start < end <= len(text)
    assert not any(a < edge < b for a, b in find_maths(text) for edge in (start, end))


def test_content_is_whole_words():
    text = "It is slow, too"
    [tokens] = tokenise(LETTERS, [text])
    bounds = np.zeros((len(tokens.ids), 2))
    bounds[[tokens.at(7), tokens.at(6)], 0] = 9, 5
    bounds[[tokens.at(10), tokens.at(9)], 1] = 9, 5
    assert content_of(text, Reading(tokens, None, None, bounds)) == (6, 10)


@pytest.mark.parametrize(
    ("links", "solution"),
    [({1: 0.7, 2: 0.9}, 11), ({1: 0.2, 30: 0.9}, 40), ({1: 0.3}, None), ({35: 1, -1: 0.8}, 9)],
)
def test_the_solution_is_the_first_likely_sentence_that_exists(links, solution):
    chances = np.array([links.get(offset, 0) for offset in LINKS])
    assert solution_of(10, judgement(links=chances), range(42)) == solution


def test_one_tagged_sentence_is_always_direct():
    patterns = np.array([pattern == (True, True, False) for pattern in PATTERNS])
    tags = np.array([[0.1, 0.1, 0.8], [0.3, 0.6, 0.1], [1, 0, 0]])
    assert tags_of(judgement(patterns=patterns, tags=tags)) == ["elaboration", "direct", None]


def test_repeats_merge_and_lift_their_problem():
    sentences = [
        "the pump model ignores cavitation losses",
        "the pump model runs slowly",
        "cavitation losses are ignored",
        *["the pump model is described"] * 9,
    ]
    found = [
        Found(at, (0, len(sentences[at])), None, 0.9, central, None)
        for at, central in enumerate((0.4, 0.5, 0.3))
    ]
    groups = ranked(found, sentences, lambda _: 1)
    assert [[one.sentence for one in group] for group in groups] == [[0, 2], [1]]


def test_the_abstract_and_first_introduction_stand_out(latex):
    document = latex(
        r"\begin{abstract}Aa.\end{abstract}\section{Introduction}Bb.\subsection{Aims}Cc."
        r"\section{Model}Dd.\subsection{Introduction}Ee."
    )
    weights = dict(zip((s.text for s in document.sentences), prominence_of(document), strict=True))
    assert weights["Aa."] > weights["Bb."] == weights["Cc."] > weights["Dd."] == weights["Ee."]


def test_a_second_abstract_in_english_is_not_read_again(latex):
    body = "本文は日本語で書かれている．" * 5
    document = latex(rf"\jabstract{{遅い．}}\eabstract{{It is too slow.}}\section{{序論}}{body}")
    assert [document.sentences[at].text for at in translated(document)] == ["It is too slow."]
