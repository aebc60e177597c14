"""A meaning for `T_{in}`, from those that the paper gives `T` and the subscript `in`."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from glossator.analysis import Definition, Entry, Symbol
from glossator.document import language_of
from glossator.notation.names import spell
from glossator.notation.tree import Atom, parse
from glossator.symbols.meanings import FIRST_MEANING, NEAR, is_bare_kind, resemble

_ALTERNATIVES = re.compile(r"[,;] | / | or |[，、]")
# These speak about the subscript, and would not qualify a name.
_REMARK = re.compile(r"(?i)\$|\b(?:subscripts?|if|when)\b|添え?字|(?:\S+ ){6}")
_SCORE = 0.9
"""How far a composed meaning is trusted, given its parts. It is fixed, not calibrated."""


def with_composed(symbols: Sequence[Symbol], subscripts: Sequence[Entry]) -> tuple[Symbol, ...]:
    """Only a symbol that has no definition gets one, and only from parts that have one meaning."""
    explained: dict[str, list[Definition]] = {}
    for entry in subscripts:
        if entry.definition.score >= FIRST_MEANING:
            explained.setdefault(entry.name, []).append(entry.definition)
    scripts = {name: own[0] for name, own in explained.items() if _is_clear(name, own)}
    bases = {one.latex: one.definitions[0] for one in symbols if _has_one_meaning(one.definitions)}
    return tuple(
        replace(one, definitions=one.definitions or _compose(one, bases, scripts))
        for one in symbols
    )


def _wordings(definitions: Sequence[Definition]) -> list[str]:
    return [text for one in definitions for text in _ALTERNATIVES.split(one.text)]


def _has_one_meaning(definitions: Sequence[Definition]) -> bool:
    wordings = _wordings(definitions)
    alike = all(resemble(wordings[0], other) for other in wordings)
    return bool(wordings) and alike and not is_bare_kind(definitions[0])


def _is_clear(name: str, definitions: Sequence[Definition]) -> bool:
    """For `in`, "inlet, input" is one meaning. For `b`, "brine, bottom" is two."""
    spelled_out = len(name) > 1 and all(w.lower().startswith(name) for w in _wordings(definitions))
    remark = _REMARK.search(definitions[0].text)
    return not remark and (spelled_out or _has_one_meaning(definitions))


def _compose(
    symbol: Symbol, bases: Mapping[str, Definition], scripts: Mapping[str, Definition]
) -> tuple[Definition, ...]:
    """From the longest base that is defined: `c_{p,in}` is a `c_{p}` before it is a `c`."""
    row = parse(symbol.latex)
    if not scripts or not row or not row[-1].sub:
        return ()
    last, parts = row[-1], spell(row[-1].sub).split(",")
    for kept in reversed(range(len(parts))):
        sub = parse(",".join(parts[:kept]))
        base = bases.get(spell((*row[:-1], Atom(last.head, last.arguments, sub, last.sup))))
        if base and all(_holds(part, scripts, symbol) for part in parts[kept:]):
            return (_joined(base, [scripts[part] for part in parts[kept:]]),)
    return ()


def _holds(name: str, scripts: Mapping[str, Definition], symbol: Symbol) -> bool:
    """What a sentence says of the index `i` holds in that passage alone."""
    script = scripts.get(name)
    if script and script.origin == "prose" and name in ("i", "j", "k", "m", "n"):
        return abs((script.location.sentence or 0) - (symbol.location.sentence or 0)) <= NEAR
    return script is not None


def _joined(base: Definition, scripts: list[Definition]) -> Definition:
    """The quote and the unit are the base's. Its value is not handed down."""
    words = ", ".join(_lower(one.text) for one in scripts)
    text = f"{base.text}（{words}）" if language_of(words) == "ja" else f"{base.text} ({words})"
    score = round(_SCORE * min(one.score for one in (base, *scripts)), 3)
    return replace(base, text=text, value=None, origin="composed", score=score)


def _lower(text: str) -> str:
    return text[0].lower() + text[1:] if text[1:].islower() else text
