"""An Analysis as tables in a Jupyter notebook."""

from collections.abc import Iterable
from html import escape

from glossator.analysis import Analysis
from glossator.writers.page.mathml import to_mathml
from glossator.writers.safe import printable
from glossator.writers.summary import Section, marked_up, sections


def render(analysis: Analysis) -> str:
    title = f"<h3>{_inline(analysis.title or analysis.source)}</h3>"
    body = "".join(map(_section, sections(analysis))) + _warnings(analysis)
    # The classes keep the notebook's MathJax from typesetting a paper's text.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" lang="{analysis.language}">{title}{body}</div>'
    )


def _section(section: Section) -> str:
    rows = "".join(_row("td", row) for row in section.rows)
    table = (
        rows and f"<table><thead>{_row('th', section.headers)}</thead><tbody>{rows}</tbody></table>"
    )
    note = section.note and f"<p>{_inline(section.note)}</p>"
    return f"<h4>{section.title}</h4>{table}{note}"


def _warnings(analysis: Analysis) -> str:
    """`glossator.read` prints nothing, so this is where a notebook's user meets them."""
    items = "".join(f"<li>{escape(printable(str(one)))}</li>" for one in analysis.warnings)
    summary = f"<summary>Warnings ({len(analysis.warnings)})</summary>"
    return items and f"<details>{summary}<ul>{items}</ul></details>"


def _row(tag: str, cells: Iterable[str]) -> str:
    inside = "".join(f'<{tag} style="text-align:left">{_inline(cell)}</{tag}>' for cell in cells)
    return f"<tr>{inside}</tr>"


def _inline(text: str) -> str:
    return marked_up(text, escape, to_mathml)
