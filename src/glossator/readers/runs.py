"""Runs: the stretches of text and maths that a reader hands to the builder."""

from typing import Literal, NamedTuple

from glossator.document import Location


class Run(NamedTuple):
    """Plain text, or LaTeX without its dollar signs.

    White space need not be tidy. Where the location has a line, each `\\n` in a text run
    counts as one more line.
    """

    text: str
    location: Location
    kind: Literal["text", "inline", "display"] = "text"
    number: str | None = None
    exact: bool = True
