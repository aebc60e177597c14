"""LaTeX tables, or nomencl entries, in a file that compiles alone and can also be `\\input`."""

import re
from collections.abc import Iterable, Iterator

from glossator.analysis import Analysis, Definition
from glossator.errors import InputError
from glossator.writers.latex_text import to_latex
from glossator.writers.summary import Section, entry_name, sections
from glossator.writers.tables import entries

_WIDTHS = {"Symbol": 4, "Meaning": 10, "Uses": 10, "Problem": 9, "Solution": 12, "Where": 6}
"""In proportion to one another. Any other column has the width of "Symbol"."""

# upLaTeX needs nothing. No `\ifluatex`: where this is passed over, it may not be a conditional.
_JAPANESE = r"""  \ifdefined\directlua\usepackage{luatexja}\fi
  \ifdefined\pdftexversion
    \usepackage{CJKutf8}
    \AtBeginDocument{\begin{CJK}{UTF8}{min}}
    \AtEndDocument{\clearpage\end{CJK}}
  \fi
"""


def tables(analysis: Analysis) -> str:
    body = "\n\n".join(map(_section, sections(analysis)))
    return _file(analysis, "array,longtable", body)


def nomencl(analysis: Analysis) -> str:
    if analysis.only == "problems":
        raise InputError("nomencl lists symbols, and this analysis holds only problems")
    body = "\n".join(_entries(analysis))
    return _file(analysis, "nomencl", body, start=r"\makenomenclature", end=r"\printnomenclature")


def _file(analysis: Analysis, packages: str, body: str, start: str = "", end: str = "") -> str:
    """A document around the body, which is passed over where a class is already loaded."""
    title = to_latex(analysis.title or analysis.source)
    japanese = "" if (title + body).isascii() else _JAPANESE
    return rf"""% Compile this file, or \input it after loading the packages below.
\def\glossatorend{{}}
\ifdefined\section\else
  \documentclass[a4paper]{{article}}
  \usepackage[margin=2cm]{{geometry}}
  \usepackage{{amsmath,amssymb,{packages}}}{start}
{japanese}  \def\glossatorend{{{end}\end{{document}}}}
  \begin{{document}}
  \section*{{{title}}}
\fi

{body}

\glossatorend
"""


def _section(section: Section) -> str:
    table = "\n".join(_table(section)) if section.rows else ""
    note = section.note and rf"{{\noindent\raggedright {to_latex(section.note)}\par}}"
    return "\n\n".join(filter(None, (rf"\subsection*{{{section.title}}}", table, note)))


def _table(section: Section) -> Iterator[str]:
    widths = [_WIDTHS.get(header, _WIDTHS["Symbol"]) for header in section.headers]
    yield r"\begin{longtable}{"
    for width in widths:
        size = rf"\dimexpr\linewidth*{width}/{sum(widths)}-2\tabcolsep"
        yield rf"  >{{\raggedright\arraybackslash}}p{{{size}}}"
    yield "}"
    yield r"\hline"
    yield _row(section.headers) + r" \hline\endhead"
    yield r"\hline\endfoot"
    yield from map(_row, section.rows)
    yield r"\end{longtable}"


def _row(cells: Iterable[str]) -> str:
    *others, place = map(to_latex, cells)
    place = re.sub(r"/|\\_", r"\g<0>\\allowbreak{}", place)  # A long path would leave the page.
    return " & ".join((*others, place)) + r" \\[2pt]"


def _entries(analysis: Analysis) -> Iterator[str]:
    """The prefix sorts symbols first, and keeps each other kind together."""
    for symbol in analysis.symbols:
        if symbol.definitions:
            yield _entry("a", f"${symbol.latex}$", symbol.definitions)
    prefixes = {"subscript": "x", "superscript": "y", "abbreviation": "z"}
    for kind, entry in entries(analysis):
        yield _entry(prefixes[kind], entry_name(kind, entry), [entry.definition])


def _entry(prefix: str, name: str, definitions: Iterable[Definition]) -> str:
    meanings = "; ".join(dict.fromkeys(map(_described, definitions)))
    entry = rf"\nomenclature[{prefix}]{{{to_latex(name)}}}{{{meanings}}}"
    # makeindex drops an entry that holds one of its own marks. The third, `|`, is never written.
    return entry.replace("!", r"\mbox{\symbol{33}}").replace("@", r"\mbox{\symbol{64}}")


def _described(definition: Definition) -> str:
    value = f", {to_latex(definition.value)}" if definition.value else ""
    unit = f" [{to_latex(definition.unit)}]" if definition.unit else ""
    return to_latex(definition.text) + value + unit
