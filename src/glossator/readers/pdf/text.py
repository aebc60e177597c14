"""The text of a whole paper: its usual type, and its lines joined into runs."""

import re
from collections import Counter
from collections.abc import Iterable

from glossator.readers.pdf.atoms import Atom, Kind
from glossator.readers.pdf.fonts import Font
from glossator.readers.pdf.inline import runs_of
from glossator.readers.pdf.page import Line
from glossator.readers.pdf.symbols import read_line
from glossator.readers.runs import Run

_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")
_BROKEN = re.compile(r"([A-Za-z]+)-$")
_PREFIX = re.compile("self|well|cross|half|quasi")
_ENDING = re.compile("ing|able|less|ness|ment|ally|age|ties|ted|ers|[ae]nt|ions?")
_LINE_BREAK = 0.3  # font sizes: it counts as one space


class Text:
    def __init__(self, lines: list[Line], font: Font, size: float) -> None:
        self.font, self.size = font, size
        drops = Counter(round(line.drop, 1) for line in lines if line.size == size and line.drop)
        self.pitch = drops.most_common(1)[0][0] if drops else 1.2
        """Font sizes from one line of a paragraph to the next."""
        whole = re.sub(r"\w+-\n\w+", " ", "\n".join(line.text for line in lines).lower())
        self._words = set(_WORD.findall(whole))
        self._words |= {part for word in self._words if "-" in word for part in word.split("-")}
        self._atoms: dict[Line, list[Atom]] = {}

    def atoms(self, line: Line) -> list[Atom]:
        if line not in self._atoms:
            self._atoms[line] = read_line(line)
        return self._atoms[line]

    def is_tight(self, line: Line) -> bool:
        """Whether the line follows the one above as closely as the lines of a paragraph do."""
        return 0 < line.drop < self.pitch + 0.3

    def runs(self, lines: Iterable[Line]) -> list[Run]:
        atoms: list[Atom] = []
        owners: list[Line] = []
        for line in lines:
            more = self.atoms(line)
            more[0].gap = self._join(atoms, more[0], line, owners) if atoms else 0.0
            atoms += more
            owners += [line] * len(more)
        return runs_of(atoms, owners)

    def _join(self, atoms: list[Atom], first: Atom, line: Line, owners: list[Line]) -> float:
        """Mend a word that is broken over two lines. Returns the gap between the lines."""
        last, ending = atoms[-1], owners[-1].text[-40:]
        if not last.text.endswith(("-", "–", "—")) or ending[-2:-1] == " ":
            return _LINE_BREAK
        head, tail = _BROKEN.search(ending), _WORD.match(line.text)
        if head and tail:
            if tail[0] in ("and", "or") and head[1].lower() + tail[0] not in self._words:
                return _LINE_BREAK
            if not self._is_compound(head[1].lower(), tail[0].split("-")[0]):
                last.text = last.text[:-1]
                first.kind = last.kind = Kind.PROSE
                if not last.text and len(atoms) > 1:
                    atoms[-2].kind = Kind.PROSE
        return 0.0

    def _is_compound(self, head: str, tail: str) -> bool:
        """The paper's own spelling elsewhere decides; failing that, whether both are words."""
        if f"{head}-{tail}" in self._words or len(head) == 1:
            return True
        if head + tail in self._words or _ENDING.fullmatch(tail):
            return False
        both_words = head in self._words and tail in self._words
        return bool(_PREFIX.fullmatch(head)) or (both_words and min(len(head), len(tail)) > 2)
