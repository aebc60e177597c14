"""Whether the offsets and sentence numbers of a saved file point at something, or `ValueError`."""

from collections.abc import Iterable

from glossator.document import Document, Location, Span


def check_document(document: Document) -> None:
    count = len(document.sentences)
    _check_in_order(((block.start, block.end) for block in document.blocks), count, "sentences")
    if any(block.start == block.end for block in document.blocks):
        raise ValueError("a block holds no sentence")
    for number, sentence in enumerate(document.sentences):
        for spans in (sentence.cells, [maths.span for maths in sentence.maths]):
            _check_in_order(spans, len(sentence.text), f"characters of sentence {number}")
        for location in (sentence.location, *(maths.location for maths in sentence.maths)):
            if location.sentence not in (None, number):
                raise ValueError(f"sentence {number} is numbered {location.sentence}")


def check_location(location: Location, document: Document) -> None:
    count = len(document.sentences)
    if location.sentence is not None and not 0 <= location.sentence < count:
        raise ValueError(f"there is no sentence {location.sentence} among {count}")


def check_quote(
    sentence: str, pieces: Iterable[Span], location: Location, document: Document
) -> None:
    """Pieces are cut from the quoted sentence, and marked in the document's."""
    check_location(location, document)
    marked = sentence if location.sentence is None else document.sentences[location.sentence].text
    for piece in pieces:
        _check_in_order([piece], min(len(sentence), len(marked)), "characters of a quote")


def _check_in_order(spans: Iterable[Span], length: int, of: str) -> None:
    reached = 0
    for start, end in spans:
        if not 0 <= start <= end <= length:
            raise ValueError(f"[{start}, {end}] is no span of the {length} {of}")
        if start < reached:
            raise ValueError(f"[{start}, {end}] overlaps the span before it in the {of}")
        reached = end
