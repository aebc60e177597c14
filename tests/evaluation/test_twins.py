from glossator.analysis import Analysis, Definition, Symbol
from glossator.document import Document, Location
from glossator.evaluation.twins import compare_twins

PLACE = Location("paper")


def analysis(meanings, origin="prose"):
    def definition(text):
        return Definition(text, None, None, origin, 1.0, text, ((0, len(text)),), PLACE)

    return Analysis(
        source="paper",
        title=None,
        language="en",
        warnings=(),
        symbols=tuple(
            Symbol(latex, 1, tuple(map(definition, texts)), PLACE)
            for latex, texts in meanings.items()
        ),
        abbreviations=(),
        subscripts=(),
        superscripts=(),
        equations=(),
        document=Document("paper", None, "en", (), ()),
    )


def test_each_direction_has_its_share():
    source = analysis({"T": ["wall temperature", "period"], "p": ["pressure"], "k": ["rate"]})
    pdf = analysis({"T": ["the Wall-temperature"], "P": ["pressure"]})
    forward, backward = compare_twins(source, pdf)
    assert (forward.ratio, backward.ratio) == (0.25, 0.5)
    assert backward.missing == (("P", "pressure"),)


def test_a_small_part_of_a_definition_is_not_that_definition():
    forward, _ = compare_twins(analysis({"h": ["heat transfer rate"]}), analysis({"h": ["heat"]}))
    assert forward.ratio == 0


def test_only_prose_counts():
    listed = analysis({"p": ["pressure"]}, "nomenclature")
    forward, backward = compare_twins(analysis({"p": ["pressure"]}), listed)
    assert (forward.ratio, backward.ratio) == (0, None)
