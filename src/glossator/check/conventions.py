"""Symbols that need no definition, and letters that are no symbols."""

import re

from glossator.check.kin import parts_of
from glossator.check.usage import Usage
from glossator.notation import canonical

_CUSTOMARY = re.compile(
    r"(?:\\Delta |\\mathbf\{|\\vec\{)?[xyzt]\}?(?:_\{[ijk\d]\})?|[deijO]|[ij]_\{.\}"
    r"|\\mathbb\{[A-Z]\}.*|\\mathcal\{[ON]\}"
    r"|\\mathbf\{I\}|\\delta_\{[ijkl,]+\}|\\[Dd]elta|\\(?:Sigma|Pi)(?:_\{[ijkn].*)?"
)
# 4E-6 and an expectation, the chi-squared statistic, the gamma function.
_IDIOMS = {"E": r"\dE[-+\d]|E\[", r"\chi": r"\\chi\^\{2\}", r"\Gamma": r"\\Gamma\("}
_COEFFICIENTS = re.compile(r"(?i)\b(?:coefficients|constants|parameters|fit|fitt\w+)\b|係数|定数")
_TYPED_WORD = re.compile(
    "ln|log|exp|sum|sin|cos|tan|max|min|[A-Z]{3}|^(?:do|if|to|of|in|or|for|and|end)$"
)
_SCRIPT = re.compile(r"[_^](?:\{(?:[^{}]|\{[^{}]*\})*\}|\w)")
_SERIES = 3
_ELEMENT = re.compile(r"(?:[HCNOSF]|He|Li|Na|Mg|Al|Si|Cl|Ar|Ca|Fe)_\{\d\}(?:\^\{\d?[+-]\})?")


def needs_no_definition(name: str, usage: Usage) -> bool:
    """Coordinates and constants, words and acronyms, indices, chemistry and units."""
    return (
        bool(_CUSTOMARY.fullmatch(name) or _ELEMENT.fullmatch(name))
        or len(parts_of(name).stem) != 1
        or name in usage.entries
        or is_index(name, usage)
        or _is_coordinate(name, usage)
        or _is_unit(name, usage)
        or _is_coefficient(name, usage)
        or all(_is_idiom(name, canonical(use.latex)) for use in usage.uses[name])
        or _is_part_of_a_name(name, usage)
    )


def is_index(name: str, usage: Usage) -> bool:
    if len(name) > 1:
        return False
    indices = (index for other in usage.uses for index in parts_of(other).indices)
    runs = re.compile(rf"\\(?:sum|prod)(?:\\limits)?\s*_\s*\{{?\s*{re.escape(name)}\b")
    return any(name in index for index in indices if "\\" not in index) or any(
        runs.search(use.latex) for use in usage.all_uses
    )


def _is_coordinate(name: str, usage: Usage) -> bool:
    """What an integral runs over, or a derivative is taken along."""
    step = rf"(?:\\partial|d\}}?)\s*\{{?{re.escape(name)}(?![A-Za-z_])"
    along = re.compile(rf"int.*{step}|(?:\}}\s*\{{|/)\s*(?:\\\w+\{{)?{step}", re.DOTALL)
    return any(along.search(canonical(use.latex)) for use in usage.uses[name])


def _is_coefficient(name: str, usage: Usage) -> bool:
    """One of `a_1`, `a_2`, `a_3` in a fit, or one of what the sentence calls "the parameters"."""
    if not parts_of(name).indices:
        return False
    return any(
        _COEFFICIENTS.search(use.sentence.text)
        or sum(kin in use.formula.symbols for kin in usage.family(name)) >= _SERIES
        for use in usage.uses[name]
    )


def _is_idiom(name: str, latex: str) -> bool:
    """A fixed phrase; the mark of an equation, `(A):`; or a dimension, `\\mathbb{R}^{d}`."""
    if name in _IDIOMS and re.search(_IDIOMS[name], latex):
        return True
    marks = (rf"\mathbb{{R}}^{{{name}", f"({name}):", rf"\quad({name})")
    return latex.startswith(f"({name})") or any(mark in latex for mark in marks)


def _is_part_of_a_name(name: str, usage: Usage) -> bool:
    """The `R` of `PR`, or the `l` of `ln` without its backslash; but not the `g` of `mgh`."""
    letter = parts_of(name).stem
    runs = {
        run
        for use in usage.uses[name]
        for run in re.findall(r"(?<![\\A-Za-z])[A-Za-z]+", re.sub(_SCRIPT, " ", use.latex))
        if letter in run
    }
    return bool(runs) and all(len(run) > 1 and _is_one_name(run, usage) for run in runs)


def _is_one_name(run: str, usage: Usage) -> bool:
    if "RT" in run:  # The commonest product of two letters that nobody defines.
        return False
    defined = {parts_of(name).stem for name, rows in usage.rows.items() if rows}
    alone = re.compile(rf"{run}(?:_|$)")
    return (
        bool(_TYPED_WORD.search(run))
        or run in usage.typed
        or sum(letter not in defined for letter in run) > 1
        or any(alone.match(use.formula.left) for use in usage.all_uses)
    )


def _is_unit(name: str, usage: Usage) -> bool:
    """Always after a number in the text, or joined to a word: 5 $\\mu$m, $\\alpha$-helix."""
    sides = (use.around() for use in usage.uses[name] if not use.maths.display)
    joined = sum(
        bool(
            re.search(r"(?:\d ?|[A-Za-z][-/]?)$", before[-3:]) or re.match(r"[-/]?[A-Za-z]", after)
        )
        for before, after in sides
    )
    return joined == len(usage.uses[name])
