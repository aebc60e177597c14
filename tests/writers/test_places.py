from glossator.document import Location
from glossator.readers.builder import Builder
from glossator.readers.runs import Run
from glossator.writers.places import Places


def test_a_place_is_a_line_a_page_or_else_a_section():
    builder, nowhere = Builder("a.docx"), Location("a.docx")
    builder.prose([Run("Before any heading.", nowhere)])
    builder.heading([Run("Model", nowhere)], 1)
    builder.prose([Run("Under it.", nowhere)])
    document = builder.finish()
    places = Places(document)
    names = [places.name(sentence.location) for sentence in document.sentences]
    assert names == ["a.docx, sentence 0", "§ Model", "§ Model"]
    assert places.name(Location("a.tex", line=7, sentence=2)) == "a.tex:7"
    assert places.name(Location("a.pdf", page=3, sentence=2)) == "p. 3"
