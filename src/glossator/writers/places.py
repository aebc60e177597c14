"""A location as a reader would look for it."""

from bisect import bisect_right

from glossator.document import Document, Location
from glossator.notation import text_to_unicode

_LONGEST_HEADING = 32


class Places:
    def __init__(self, document: Document) -> None:
        self._sentences = document.sentences
        self._headings = [block.start for block in document.blocks if block.kind == "heading"]

    def name(self, location: Location) -> str:
        """The line, or the page, or in a format with neither, the section."""
        if location.page is not None:
            return f"p. {location.page}"
        before = bisect_right(self._headings, location.sentence or 0)
        if location.line is not None or not before:
            return str(location)
        heading = text_to_unicode(self._sentences[self._headings[before - 1]].text)
        return f"§ {heading[:_LONGEST_HEADING]}{'…' * (len(heading) > _LONGEST_HEADING)}"
