"""Formulas that a file holds only as pictures or embedded objects."""

from collections.abc import Iterable

from glossator.document import Location
from glossator.readers.builder import Builder
from glossator.readers.markup.styled import Piece, Style, Text

_STAND_IN = "[formula]"


class UnreadFormulas:
    def __init__(self) -> None:
        self._places: list[Location] = []

    def stand_in(self, place: Location) -> Text:
        """A mark in the sentence, so that the formula's meaning is not given to a neighbour."""
        self._places.append(place)
        return Text(_STAND_IN, place, Style(code=True))

    def is_among(self, pieces: Iterable[Piece]) -> bool:
        return any(piece.text == _STAND_IN for piece in pieces)

    def report(self, builder: Builder, remedy: str = "") -> None:
        if count := len(self._places):
            said = "1 formula is" if count == 1 else f"{count} formulas are"
            message = f"{said} stored only as a picture or an embedded object, and not read{remedy}"
            builder.warn(message, self._places[0])
