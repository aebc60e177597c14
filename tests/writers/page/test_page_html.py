from lxml import html
from msgspec.structs import replace

from glossator.writers.page import render


def tree(analysis):
    return html.fromstring(render(analysis))


def texts(page, path):
    return [" ".join(element.text_content().split()) for element in page.xpath(path)]


def test_every_sentence_is_there_and_every_link_leads_to_one(wall):
    page = tree(wall)
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    assert page.xpath("//main//@id") == [f"s{n}" for n in range(len(wall.document.sentences))]
    assert {link[1:] for link in page.xpath("//@href")} <= set(ids)
    assert not page.xpath("//@src")
    assert texts(page, "//*[@id='contents']/a") == ["Heat", "Reaction"]


def test_an_equation_says_what_it_defines_and_uses(wall):
    lines = texts(tree(wall), "//*[@class='equation']/div[small]")
    assert lines == ["Defines q", "Uses k, T, x, cp"]


def test_a_problem_is_marked_beside_its_solution(wall):
    page = tree(wall)
    assert texts(page, "//mark") == ["the wall cracks when it is cold"]
    assert texts(page, "//*[@data-solves]") == ["We insulate it."]
    assert texts(page, "//*[@class='note']/a") == [*texts(page, "//mark"), "We insulate it."]


def test_a_mark_that_ends_inside_maths_takes_all_of_it(analyse):
    page = tree(analyse("It fails at $a + b$ now. Cool it.", problems=[("fails at $a", "Cool")]))
    assert texts(page, "//mark") == ["fails at", "a+b"]


def test_tables_keep_their_cells(analyse):
    page = tree(analyse("| Symbol | Value |\n|---|---|\n| $k$ | 3 |\n"))
    assert (texts(page, "//th"), texts(page, "//td")) == (["Symbol", "Value"], ["k", "3"])
    assert page.xpath("//td//*[@data-symbol]")


def test_an_equation_without_a_layout_says_so(analyse):
    analysis = analyse("We have\n\n$$q = k T$$")
    [sentence] = analysis.document.sentences
    [maths] = sentence.maths
    unsure = replace(maths, exact=False, location=replace(maths.location, page=3))
    document = replace(analysis.document, sentences=(replace(sentence, maths=(unsure,)),))
    page = tree(replace(analysis, document=document))
    assert texts(page, "//*[@class='outline']") == ["q in terms of k, T"]
    assert texts(page, "//main//summary") == ["The layout of this equation is unknown: see page 3"]


def test_a_part_that_was_not_asked_for_is_not_called_empty(analyse):
    page = tree(analyse("Text.", only="problems"))
    assert texts(page, "//*[@data-show]") == ["Contents", "Problems"]


def test_japanese_sentences_are_joined_without_spaces(japanese):
    [main] = tree(japanese).xpath("//main[@lang='ja']")
    assert "一定とする．しかし，" in main.text_content()
