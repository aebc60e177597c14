"""New sentences from known pairs and templates (Nagayama, Kato and Kano, 2024)."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from glossator.document import Language, Span, find_maths, strip_dollars
from glossator.errors import InputError
from glossator.files import read_text
from glossator.records import Label, Record
from glossator.training.symbols.pairs import Pair, Writer

TEMPLATES = Path(__file__).parent / "templates"

SETS = {
    "20": (5, 5, 3, 3, 2, 2),
    "100": (24, 24, 13, 13, 13, 13),
    "600": (140, 140, 80, 80, 80, 80),
}
"""How many templates with one to six pairs each set has: the paper's table 2."""

_SLOT = re.compile(r"\[(symbol|primary|unit|equation)(?:_(\d+))?\]")
_UNITS = [
    "K", "°C", "Pa", "kPa", "bar", "m", "mm", "s", "kg/s", "m/s", "kJ/mol", "J/(kg K)", "W", "-",
    "kg/m$^3$", "m$^2$", "W m$^{-2}$ K$^{-1}$", "mol/m³", "m³/s", "W/(m K)", "J mol⁻¹ K⁻¹", "Pa s",
    r"$\mathrm{m^2/s}$", r"$\mathrm{kg\,m^{-3}}$", "$^{\\circ}$C", "s$^{-1}$", "mol/L", "V", "N/m",
]  # fmt: skip


class Template(NamedTuple):
    text: str
    pairs: int


class Filled(NamedTuple):
    record: Record
    pairs: int


def load_templates(name: str, language: Language) -> list[Template]:
    """A user's file in its own order, or a bundled set. Each set holds the smaller ones."""
    if name not in SETS:
        return read_templates(Path(name))
    templates = read_templates(TEMPLATES / f"{language}.txt")
    random.Random(0).shuffle(templates)
    taken: Counter[int] = Counter()
    chosen = []
    for template in templates:
        taken[template.pairs] += 1
        if taken[template.pairs] <= SETS[name][template.pairs - 1]:
            chosen.append(template)
    return chosen


def read_templates(path: Path) -> list[Template]:
    templates = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if (text := line.strip()) and not text.startswith("#"):
            if fault := _fault(text):
                raise InputError(f"{path}:{number}: {fault}")
            templates.append(Template(text, text.count("[primary_")))
    if not templates:
        raise InputError(f"{path} holds no template")
    return templates


def _fault(text: str) -> str | None:
    if "$" in text:
        return "a template holds no maths of its own; use [equation] or a symbol's slot"
    if odd := re.search(r"\[[A-Za-z]+_\w*\]", _SLOT.sub("", text)):
        return f"{odd[0]} is no slot; the slots are symbol, primary, unit and equation"
    found = [slot for slot in _SLOT.findall(text) if slot != ("equation", "")]
    slots = Counter((kind.replace("equation", "symbol"), number) for kind, number in found)
    numbers = [str(n) for n in range(1, max(1, text.count("[primary_")) + 1)]
    for kind, number in [(kind, n) for n in numbers for kind in ("symbol", "primary")] + list(
        slots
    ):
        if slots[kind, number] != 1 or number not in numbers:
            return f"[{kind}_{number}] must stand once, with pairs numbered from 1"
    return None


def augment(pairs: Sequence[Pair], templates: Sequence[Template], seed: int) -> Iterator[Filled]:
    """Fill the templates in turn, drawing pairs without replacement.

    Near the end, a template that needs more pairs than are left is passed over.
    """
    rng = random.Random(seed)
    left = rng.sample(pairs, len(pairs))
    smallest = min(template.pairs for template in templates)
    for template in cycle(templates):
        if len(left) < smallest:
            return
        if template.pairs <= len(left):
            drawn = [left.pop() for _ in range(template.pairs)]
            yield Filled(_fill(template, drawn, rng), template.pairs)


def _fill(template: Template, pairs: list[Pair], rng: random.Random) -> Record:
    writer = Writer()
    spans: dict[tuple[str, int], Span] = {}
    at = 0
    for slot in _SLOT.finditer(template.text):
        writer.add(template.text[at : slot.start()])
        at = slot.end()
        if slot[2]:
            number = int(slot[2]) - 1
            kind = slot[1].replace("equation", "symbol")
            spans[kind, number] = writer.add(*_filling(slot[1], pairs[number], rng))
        else:
            writer.labels.append(Label(writer.add(r"$$a\,x + b\,y = c$$")))
    writer.add(template.text[at:])
    for number in range(len(pairs)):
        definition = (spans["primary", number],)
        writer.labels.append(
            Label(spans["symbol", number], definition, spans.get(("unit", number)))
        )
    return writer.record(pairs[0].definition.language)


def _filling(slot: str, pair: Pair, rng: random.Random) -> tuple[str, Sequence[Label]]:
    if slot == "primary":
        return pair.definition.text, pair.definition.symbols
    if slot == "unit":
        unit = pair.unit or rng.choice(_UNITS)
        return unit, [Label(span) for span in find_maths(unit)]
    return (pair.symbol if slot == "symbol" else f"$${strip_dollars(pair.symbol)} = a + b$$"), ()
