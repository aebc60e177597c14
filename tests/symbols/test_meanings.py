from glossator.analysis import Definition
from glossator.document import Location
from glossator.symbols.meanings import best_first


def said(text, score=0.9, origin="prose", unit=None):
    return Definition(text, unit, None, origin, score, text, ((0, len(text)),), Location("a", 1))


def texts(*definitions):
    return [definition.text for definition in best_first(definitions)]


def test_wordings_of_one_meaning_are_one_definition():
    assert texts(said("density", 0.6), said("gas densities"), said("density", 0.5)) == [
        "gas densities"
    ]


def test_two_meanings_are_both_shown_and_the_repeated_one_leads():
    assert texts(said("period"), said("temperature"), said("temperature")) == [
        "temperature",
        "period",
    ]


def test_a_short_wording_does_not_tie_two_meanings_together():
    meanings = texts(said("temperature", 0.5), said("inlet temperature"), said("wall temperature"))
    assert sorted(meanings) == ["inlet temperature", "wall temperature"]


def test_a_doubtful_second_meaning_is_dropped():
    assert texts(said("temperature"), said("period", 0.45)) == ["temperature"]


def test_a_bare_kind_stands_only_where_nothing_better_is_said():
    assert texts(said("parameter", 0.99), said("decay rate", 0.6)) == ["decay rate"]
    assert texts(said("parameter")) == ["parameter"]


def test_the_wording_with_a_unit_is_preferred():
    assert best_first([said("mass", 0.95), said("mass", 0.85, unit="kg")])[0].unit == "kg"


def test_a_nomenclature_never_replaces_the_prose():
    kept = best_first([said("mass"), said("mass", 1, "nomenclature")])
    assert [definition.origin for definition in kept] == ["nomenclature", "prose"]


def test_a_doubtful_definition_makes_no_row():
    assert texts(said("temperature", 0.45)) == []


def test_wordings_that_resemble_each_other_lead_together():
    rival, first, second = (
        said("period", 0.99),
        said("rotor angular speed"),
        said("shaft angular speed"),
    )
    assert texts(rival, first, second)[-1] == "period"
