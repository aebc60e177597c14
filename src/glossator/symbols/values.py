"""A symbol's value, where the paper gives it one and not one case among many."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from glossator.analysis import Definition, Symbol
from glossator.document import Document, Maths, Sentence
from glossator.notation import read_formula, read_unit, text_to_unicode
from glossator.notation.quantity import Quantity, read_quantity
from glossator.symbols.meanings import NEAR, resemble
from glossator.symbols.quotes import Quote, aside_value, unbracketed
from glossator.symbols.value_tables import bare_values

_EQUALS = re.compile(r"=|≈|≃|\\(?:approx|simeq|equiv|cong)\b")
_UPRIGHT = re.compile(r"\s*\\(?:text|mathrm)\{((?:[^{}]|\{[^{}]*\})*)\}")
_LINK = re.compile(
    r" ?(?:[=＝≈]|\$(?:=|\\approx)\$|は[，、]?|of |(?:is|was) (?:(?:set|equal|taken|assumed|fixed)"
    r" (?:to be|to|as|at) )?)"
)
# Words that make it one case: "when $T = 300$ K", "$T = 300$ K for the first run".
_CASE_BEFORE = re.compile(
    r"(?i)\b(?:if|when(?:ever)?|for|(?<!fixed )(?<!set )(?<!held )(?<!kept )at|e\.g|example|cases?"
    r"|conditions?|from|until|between|above|below|highest|lowest)\b|例えば|たとえば"
)
_ENDS_STATEMENT = re.compile(
    r"\$?\s*(?:[.;,:)，、。．）]|$|\[\d|\((?![\d$])|(?:and|is|are|was|were|in|as|has|which|since|at"
    r"|throughout|according)\b|[とでをに])"
)
_CASE_AFTER = re.compile(
    r"\$?\s*(?:[,，、]|,? ?(?:and|or)\b|と)\s*\$?(?:[-+−]?\.?\d|\\[lc]?dots|…)"
    r"|.{0,6}(?:とき|場合|ならば)|で[はの]|におけ"
)


class _Statement(NamedTuple):
    name: str
    quantity: Quantity | None
    """None where a table gives the symbol many."""
    sentence: Sentence
    holds: bool
    """Whether it gives the symbol this value, as against naming a case."""


def with_values(
    symbols: Sequence[Symbol], found: Mapping[str, list[Definition]], document: Document
) -> tuple[Symbol, ...]:
    """`found` has every definition of each symbol, also those that were merged away."""
    stated: dict[str, list[_Statement]] = {}
    for statement in (*_in_sentences(document), *_in_tables(document), *_asides(found, document)):
        stated.setdefault(statement.name, []).append(statement)
    return tuple(
        replace(one, definitions=_valued(one, found[one.latex], stated.get(one.latex, [])))
        if one.definitions
        else one
        for one in symbols
    )


def _valued(
    symbol: Symbol, found: list[Definition], stated: list[_Statement]
) -> tuple[Definition, ...]:
    own = symbol.definitions
    if any(one.value for one in found):
        return tuple(replace(one, value=None) if _is_one_case(one, found) else one for one in own)
    if len({one.quantity and one.quantity.value for one in stated}) > 1:
        return own
    for statement in stated:
        quantity = statement.quantity
        fitting = [one for one in own if statement.holds and _is_about(statement, one, own)]
        if quantity and fitting:
            chosen = min(fitting, key=lambda one: _distance(one, statement))
            unit = chosen.unit or (quantity.unit and unbracketed(quantity.unit))
            valued = replace(chosen, value=quantity.value, unit=unit)
            return tuple(valued if one is chosen else one for one in own)
    return own


def _is_one_case(definition: Definition, found: list[Definition]) -> bool:
    """Another row or table gives the same quantity another value."""
    akin = (one for one in found if one.value and resemble(one.text, definition.text))
    return len({text_to_unicode(one.value or "").replace(" ", "") for one in akin}) > 1


def _distance(definition: Definition, statement: _Statement) -> int:
    return abs((definition.location.sentence or 0) - (statement.sentence.location.sentence or 0))


def _is_about(statement: _Statement, definition: Definition, all_own: Sequence[Definition]) -> bool:
    """The units must agree, and the symbol must have this meaning there."""
    unit = statement.quantity.unit if statement.quantity else None
    if definition.unit and definition.unit != unit:
        own = read_unit(definition.unit)
        if not own or own != read_unit(unit or "-"):
            return False
    if _distance(definition, statement) == 0 or resemble(definition.text, statement.sentence.text):
        return True
    one_meaning = all(resemble(definition.text, other.text) for other in all_own)
    near = _distance(definition, statement) <= NEAR
    return one_meaning and (near or bool(unit or statement.sentence.cells))


def _in_sentences(document: Document) -> Iterator[_Statement]:
    for block in document.blocks:
        for sentence in document.sentences[block.start : block.end]:
            # A caption or a cell names the case that is shown.
            general = block.kind != "caption" and not sentence.cells
            for maths in sentence.maths:
                if statement := _statement(sentence, maths):
                    yield statement if general else statement._replace(holds=False)


def _statement(sentence: Sentence, maths: Maths) -> _Statement | None:
    latex, after = sentence.latex(maths), sentence.text[maths.span[1] :]
    formula = read_formula(latex)
    sign, link = _EQUALS.search(latex), _LINK.match(after)
    if len(formula.targets) == 1 and sign and formula.right:
        upright = _UPRIGHT.fullmatch(latex, sign.end())
        quantity = read_quantity(f"${upright[1] if upright else latex[sign.end() :]}${after}")
        # The m of $L = 2m$ is a symbol, where an upright one is a unit.
        sure = formula.kind == "setting" or bool(upright)
    elif formula.kind == "symbol" and link:
        quantity, sure = read_quantity(after[link.end() :]), True
    else:
        return None
    if not quantity:
        return None
    before = Quote(sentence, 0, maths.span[0]).prose
    has_arguments = "(" in latex[: sign.start() if sign else None]
    holds = sure and not (has_arguments or _CASE_BEFORE.search(before)) and _is_settled(quantity)
    return _Statement(formula.targets[0], quantity, sentence, holds)


def _is_settled(quantity: Quantity) -> bool:
    """No list, range or arithmetic follows. A bare 0 or 1 mostly marks a limit or an origin."""
    if _CASE_AFTER.match(quantity.rest) or re.match(r" ?(?:for|when|if|to)\b", quantity.rest):
        return False
    if quantity.unit:
        return not re.match(r"\$?\s*[-–~〜/×+]", quantity.rest)
    return quantity.value not in ("0", "1") and bool(_ENDS_STATEMENT.match(quantity.rest))


def _in_tables(document: Document) -> Iterator[_Statement]:
    for name, quantity, row in bare_values(document):
        yield _Statement(name, quantity, row, holds=quantity is not None)


def _asides(found: Mapping[str, list[Definition]], document: Document) -> Iterator[_Statement]:
    """As in "$g$ is the acceleration of gravity (9.81 m/s²)", if the words are one symbol's."""
    named = Counter((one.sentence, one.pieces[-1]) for own in found.values() for one in own)
    for name, definitions in found.items():
        for one in definitions:
            if one.origin == "prose" and one.location.sentence is not None:
                sentence = document.sentences[one.location.sentence]
                after = one.sentence[one.pieces[-1][1] :]
                quantity = aside_value(re.sub(r"^ ?\$[^$=]+\$", "", after))
                if quantity and named[one.sentence, one.pieces[-1]] == 1:
                    yield _Statement(name, quantity, sentence, _is_settled(quantity))
