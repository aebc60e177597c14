import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glossator.document import Location
from glossator.readers import sentences
from glossator.readers.builder import Builder, plain_text
from glossator.readers.runs import Run

HERE = Location("a", 1)


def runs(text):
    """Text with `$inline$` maths, and `$!display$`."""
    return [
        Run(part.lstrip("!"), HERE, "display" if part[0] == "!" else "inline")
        if at % 2
        else Run(part, HERE)
        for at, part in enumerate(text.split("$"))
    ]


def split(*paragraphs):
    builder = Builder("a")
    for paragraph in paragraphs:
        builder.prose(runs(paragraph))
    return [sentence.text for sentence in builder.finish().sentences]


@pytest.mark.parametrize(
    "marked",
    [
        "It is 3.5 m long.| $x$ is small.| Why?| No one knows.",
        "See Fig. 2, e.g. The Tank, by Smith et al. [1] and Dr. Jean M. Roe.| Next.",
        "It boils at 373 K.| Water is wet.",
        "It is in Appendix B.| The rest follows Smith et al.| We agree.",
        "1. Heat the tank.| Stir it.",
        "問題である．|「解く．次へ」と書く。|２．１節を見よ．",
        "４．政府は．．．骨格を固めた．|次に進む.|終わる．",
    ],
)
def test_where_sentences_end(marked):
    assert split(marked.replace("|", "")) == [one.strip() for one in marked.split("|")]


def test_a_sentence_runs_through_its_display_across_paragraphs():
    assert split("It is", "$!a=b.$", "Where $a$ is area. So $!c.$ Then stop.") == [
        "It is $$a=b.$$ Where $a$ is area.",
        "So $$c.$$",
        "Then stop.",
    ]


def test_a_caption_waits_for_the_sentence():
    builder = Builder("a")
    builder.prose(runs("It is $!a$"))
    builder.prose(runs("A tank."), "caption")
    builder.prose(runs("where it is."))
    assert [one.text for one in builder.finish().sentences] == [
        "It is $$a$$ where it is.",
        "A tank.",
    ]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("the U$_{mf}$ and Re$_D$", "the $U_{mf}$ and $Re_D$"),
        ("H$_2$O, CO$_2$, O$_2$ and m$^3$", "H$_2$O, CO$_2$, O$_2$ and m$^3$"),
        ("この問\n題 and\nso", "この問題 and so"),
    ],
)
def test_runs_are_joined(typed, read):
    assert plain_text(runs(typed)) == read


def test_a_row_knows_its_cells_and_maths():
    builder = Builder("a")
    builder.table([[runs("area"), [], runs("$A$")], [[]]])
    [row] = builder.finish().sentences
    assert [row.text[slice(*cell)] for cell in row.cells] == ["area", "", "$A$"]
    assert row.latex(row.maths[0]) == "A"


@settings(derandomize=True)
@given(st.text(f"aA1 .?．「」問{sentences.INLINE}{sentences.DISPLAY}", max_size=40))
def test_sentences_cover_the_text(text):
    assert "".join(text[start:end] for start, end in sentences.split(text)) == text


def test_a_display_is_set_off_by_a_space_in_japanese_too():
    assert split("次式$!a$\nここで述べる．") == ["次式 $$a$$ ここで述べる．"]


def test_a_flood_of_warnings_is_cut_short():
    builder = Builder("a")
    builder.prose(runs("Text."))
    for number in range(80):
        builder.warn(f"fault {number}")
    *shown, last = builder.finish().warnings
    assert (len(shown), last.message) == (50, "30 more warnings are not shown")


@pytest.mark.parametrize(("item", "count"), [("$h$: height", 2), ("The power is", 1)])
def test_a_display_follows_on_from_an_item_unless_that_is_an_entry(item, count):
    builder = Builder("a")
    builder.prose(runs(item), "item")
    builder.prose(runs("$!P = F v$"))
    assert len(builder.finish().sentences) == count
