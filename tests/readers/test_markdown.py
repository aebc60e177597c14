import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glossator.readers import markdown, plain
from glossator.readers.builder import Builder


def read(text, reader=markdown):
    builder = Builder("paper")
    reader.read_into(builder, text.encode(), "paper")
    return builder.finish()


def texts(text, reader=markdown):
    return [sentence.text for sentence in read(text, reader).sentences]


def maths(document):
    return [
        (sentence.latex(one), one.number, one.location.line)
        for sentence in document.sentences
        for one in sentence.maths
    ]


@pytest.mark.parametrize(
    "written", ["$a_i*b_i$", r"\(a_i*b_i\)", "$`a_i*b_i`$", "$ a_i*b_i $", r"\\(a_i*b_i\\)"]
)
def test_inline_maths(written):
    assert texts(f"Both {written} and {written} hold.") == ["Both $a_i*b_i$ and $a_i*b_i$ hold."]


@pytest.mark.parametrize(
    "written",
    [
        "$$\nq = h\n- a\n$$",
        "\\[\nq = h\n- a\n\\]",
        "```math\nq = h\n- a\n```",
        "\\begin{equation*}\nq = h\n- a\n\\end{equation*}",
        "> $$\n> q = h\n> - a\n> $$",
        "    $$q = h - a$$",
    ],
)
def test_a_sentence_runs_through_its_display(written):
    assert texts(f"The flux is\n\n{written}\n\nwhere $h$ is fixed.") == [
        "The flux is $$q = h - a$$ where $h$ is fixed."
    ]


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 or $10 a day.",
        "It costs $5-$10.",
        "It costs 5$ or 10$.",
        "Steam ($/t) and power ($/MWh) are bought.",
        "It costs US$ 5 and US$ 6.",
        r"See \[3\] for the flux \[W\].",
        "Run `echo $a_1 $b` first.",
    ],
)
def test_not_maths(text):
    document = read(text)
    assert maths(document) == []
    assert document.warnings == ()


def test_rows_numbers_and_lines():
    document = read(
        "By @eq:c and \\eqref{one},\n"
        "\\begin{align}\na &= 1 \\label{one} \\\\\nb &= 2 \\nonumber\n\\end{align}\n"
        "and $x$.\n\n$$c = 3$$ {#eq:c}\n\n$$d = 4 \\tag{A.1}$$\n\n$$e = 5$$ (7)\n"
    )
    assert document.sentences[0].text.startswith("By Eq. 2 and (1),")
    assert maths(document) == [
        ("a = 1", "1", 3),
        ("b = 2", None, 4),
        ("x", None, 6),
        ("c = 3", "2", 8),
        ("d = 4", "A.1", 10),
        ("e = 5", "7", 12),
    ]


def test_aligned_rows_that_continue_stay_one_equation():
    document = read(r"$$\begin{aligned} a &= b \\ &= c \\ d &= e \end{aligned}$$")
    assert [latex for latex, _, _ in maths(document)] == ["a = b = c", "d = e"]


def test_structure():
    document = read(
        "---\ntitle: 'A tank'\n---\n# Model {#sec:m}\n\nAs in [@a; @b, p. 2], *T*<sub>in</sub> "
        "is in m^3^.[^n]\n\n```\n$x$ = 1\n```\n\n- one\n- two\n\n"
        "| Symbol | Meaning |\n|--|--|--|\n| $|v|$ | speed |\n\n: Inputs {#tbl:i}\n\n"
        "[^n]: A note.\n\n# References\n\nSmith, J. A book.\n"
    )
    assert document.title == "A tank"
    assert [(s.text, s.location.line) for s in document.sentences] == [
        ("Model", 4),
        (r"As in [1], $T_{\mathrm{in}}$ is in m³.", 6),
        ("one", 12),
        ("two", 13),
        ("Inputs", 19),
        ("Symbol | Meaning", 15),
        ("$|v|$ | speed", 17),
        ("A note.", 21),
    ]
    kinds = " ".join(block.kind for block in document.blocks)
    assert kinds == "heading paragraph item item caption table footnote"
    assert document.blocks[5].title == "Inputs"


@pytest.mark.parametrize("reader", [markdown, plain])
def test_an_unclosed_dollar_is_named_and_loses_nothing(reader):
    document = read("Here $x is open.\n\nThen $y$ is the rate.\n", reader)
    assert [warning.location.line for warning in document.warnings] == [1]
    assert maths(document) == [("y", None, 3)]


@pytest.mark.parametrize("reader", [markdown, plain])
def test_entries_stay_apart(reader):
    assert texts("with\n$T$: temperature\n$p$: pressure of\nthe gas\n", reader) == [
        "with",
        "$T$: temperature",
        "$p$: pressure of the gas",
    ]


def test_plain_text_is_unwrapped():
    document = read("2.1 Heat balance\n\nThe rate *of* $k$ is\nfixed. It is\nsmall.\n", plain)
    assert [(s.text, s.location.line) for s in document.sentences] == [
        ("2.1 Heat balance", 1),
        ("The rate *of* $k$ is fixed.", 3),
        ("It is small.", 4),
    ]
    assert document.blocks[0].level == 2
    assert texts("ここで$T$は温\n度である。", plain) == ["ここで$T$は温度である。"]


PARTS = [*"$`*_|\\[]()^~>#-:x1 \n", "$$", "\n\n", "<sub>", "```", r"\begin{align}", r"\end{align}"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PARTS), max_size=40), st.sampled_from([markdown, plain]))
def test_damage_keeps_the_text_before_it(parts, reader):
    source = "Here $T$ is the temperature.\n\n# Next\n\n" + "".join(parts)
    document = read(source, reader)
    assert document.sentences[0].text == "Here $T$ is the temperature."
    for sentence in document.sentences:
        assert 1 <= sentence.location.line <= source.count("\n") + 1
        assert "\ue010" not in sentence.text


def test_a_latex_table():
    document = read(
        "\\begin{tabular}{|l|p{2cm}|}\n\\hline $a$ & area \\\\\n$b$ & width \\\\ \\hline\n"
        "\\end{tabular}"
    )
    assert [(s.text, s.location.line) for s in document.sentences] == [
        ("$a$ | area", 2),
        ("$b$ | width", 3),
    ]


def test_macro_definitions_are_no_equation():
    document = read("$$\\newcommand{\\T}{T_s}$$\n\nText.")
    assert maths(document) == []
    assert "macros are not expanded" in document.warnings[0].message
