import pytest

LEFT = [
    "Water enters the first column of this page at",
    "the top and flows down along all of the lines",
    "until it has come to the last one, where it",
    "must turn around and go up to the head of the",
]
RIGHT = [
    "second column, in which it goes on flowing down",
    "over more lines of the same sort as were seen",
    "before, with nothing at all to stop it on the",
    "way to the end of this rather long sentence.",
]
WHOLE = " ".join(LEFT + RIGHT)


@pytest.mark.parametrize("order", ["by column", "right first", "by row"])
def test_two_columns(paper, order):
    pairs = list(enumerate(zip(LEFT, RIGHT, strict=True)))
    drawn = [(x, row, text) for row, pair in pairs for x, text in zip((60, 310), pair, strict=True)]
    if order != "by row":
        drawn.sort(key=lambda line: line[0] if order == "by column" else -line[0])
    for x, row, text in drawn:
        paper.line(x, 200 + 12 * row, text)
    assert paper.texts() == [WHOLE]


def test_a_sentence_goes_on_past_footnote_foot_head_and_caption(paper):
    paper.line(60, 40, "Journal of Vessels 12 (2020)", 8)
    paper.lines(60, 600, LEFT[0].replace("column", "column{r^ 1}"), *LEFT[1:])
    paper.line(60, 700, "{r^ 1}The water was cold.", 8)
    paper.line(300, 770, "1")
    paper.turn()
    paper.line(60, 40, "Journal of Vessels 12 (2020)", 8)
    paper.line(150, 150, "Flow rate", 7)
    paper.line(60, 200, "{b Figure 1:} the vessel.", 9)
    paper.lines(60, 240, *RIGHT)
    paper.line(300, 770, "2")
    document = paper.read()
    found = {block.kind: document.sentences[block.start] for block in document.blocks}
    assert {kind: (one.text, one.location.page) for kind, one in found.items()} == {
        "paragraph": (WHOLE, 1),
        "caption": ("Figure 1: the vessel.", 2),
        "footnote": ("The water was cold.", 1),
    }
    assert len(document.sentences) == 3


def test_line_numbers_are_left_out(paper):
    for row, text in enumerate(LEFT + RIGHT):
        paper.line(46, 200 + 12 * row, str(row + 11), 6)
        paper.line(60, 200 + 12 * row, text)
    assert paper.texts() == [WHOLE]


def test_hyphens(paper):
    paper.lines(
        60,
        100,
        "The two-phase flow in the long pipe has a tem-",
        "perature that is lower than that of any other two-",
        "phase flow that was first seen.",
    )
    (text,) = paper.texts()
    assert "a temperature that" in text
    assert text.endswith("other two-phase flow that was first seen.")


def test_text_drawn_twice_is_read_once(paper):
    paper.lines(60, 200, *LEFT, *RIGHT)
    for row, text in enumerate(LEFT + RIGHT):
        paper.line(60.2, 200 + 12 * row, text)
    assert paper.texts() == [WHOLE]


def test_japanese_has_no_spaces(paper):
    paper.lines(
        60,
        100,
        "{j 管の中を流れる水の温度を} {i T} {j とし、そのときの壁の圧}",
        "{j 力} {i p} {j は} {i T} {j による。}",
    )
    document = paper.read()
    expected = "管の中を流れる水の温度を$T$とし、そのときの壁の圧力$p$は$T$による。"
    assert [sentence.text for sentence in document.sentences] == [expected]
    assert document.language == "ja"


def test_structure(paper):
    paper.line(60, 80, "{b On Vessels}", 18)
    paper.line(60, 120, "{b Abstract}")
    paper.line(60, 138, "Vessels are studied.")
    paper.line(60, 170, "{b 1. Methods}")
    paper.filler(60, 190).line(60, 255, "{i 1.1. The rig}")
    paper.lines(70, 275, "• It is long.", "• It is thin.")
    paper.line(60, 320, "{t print(x = 1)}")
    paper.line(60, 350, "{b References}")
    paper.line(60, 370, "[1] A. Cooper, Barrels and how to make them, 1901.")
    paper.line(60, 410, "{b Appendix}")
    paper.line(60, 430, "More is said here.")
    document = paper.read()
    assert document.title == "On Vessels"
    assert [(b.kind, b.level, document.sentences[b.start].text[:12]) for b in document.blocks] == [
        ("heading", 1, "Abstract"),
        ("abstract", 0, "Vessels are "),
        ("heading", 1, "Methods"),
        ("paragraph", 0, "The walls of"),
        ("heading", 2, "The rig"),
        ("item", 0, "It is long."),
        ("item", 0, "It is thin."),
        ("heading", 2, "Appendix"),
        ("paragraph", 0, "More is said"),
    ]


def test_table(paper):
    paper.filler(60, 100).line(60, 170, "Table 1: Parameters.")
    paper.rows(
        [60, 130, 280],
        190,
        ["Symbol", "Meaning", "Value"],
        ["{i k}", "conductivity of the", "0.6"],
        ["", "liquid"],
        ["{i L}", "length", "2"],
    )
    rows = [
        "Symbol | Meaning | Value",
        "$k$ | conductivity of the liquid | 0.6",
        "$L$ | length | 2",
    ]
    assert paper.blocks("table") == [("Table 1: Parameters.", rows)]


def test_a_page_on_its_side(paper):
    paper.canvas.translate(800, 0)
    paper.canvas.rotate(90)
    paper.line(100, 500, "The length {i L} is fixed.")
    (sentence,) = paper.read().sentences
    left, top, right, bottom = sentence.location.box
    assert sentence.text == "The length $L$ is fixed."
    assert left < 500 < right
    assert (round(bottom), top < 620) == (700, True)


def test_nomenclature_over_two_columns(paper):
    paper.line(60, 80, "{b Nomenclature}")
    paper.rows(
        [60, 100],
        100,
        ["A", "area [m{r^ 2}]"],
        ["{i c}{i_ p}", "specific heat at constant"],
        ["", "pressure"],
        ["{i T}", "temperature"],
        [],
        ["{i Greek symbols}"],
        ["{g µ}", "viscosity"],
    )
    paper.rows(
        [310, 350],
        100,
        ["", "of the liquid"],
        ["{g ρ}", "density"],
        ["{i Subscripts}"],
        ["in", "inlet"],
        ["{i Abbreviations}"],
        ["CHF", "critical heat flux"],
    )
    paper.lines(60, 230, *LEFT).lines(310, 230, *RIGHT)
    heat = "$c_{p}$ | specific heat at constant pressure"
    assert paper.blocks("nomenclature") == [
        ("", ["$A$ | area [m²]", heat, "$T$ | temperature"]),
        ("Greek symbols", [r"$\mu$ | viscosity of the liquid", r"$\rho$ | density"]),
        ("Subscripts", [r"$\mathrm{in}$ | inlet"]),
        ("Abbreviations", ["CHF | critical heat flux"]),
    ]


def test_nomenclature_with_units_and_two_entries_a_row(paper):
    paper.line(60, 80, "{b List of symbols}")
    paper.rows(
        [60, 90, 200, 300, 330, 450],
        100,
        ["{i d}", "diameter", "m", "{i t}", "time", "s"],
        ["{i m}", "mass", "kg", "{i u}", "speed", "m/s"],
    )
    paper.filler(60, 150)
    rows = ["$d$ | diameter | m", "$m$ | mass | kg", "$t$ | time | s", "$u$ | speed | m/s"]
    assert paper.blocks("nomenclature") == [("", rows)]
