"""A nomenclature: groups of entries, each a symbol, its description and perhaps a unit."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_low

from msgspec import Struct

from glossator.readers.builder import Builder
from glossator.readers.pdf import latex
from glossator.readers.pdf.atoms import Kind
from glossator.readers.pdf.columns import is_long
from glossator.readers.pdf.lines import cells_of
from glossator.readers.pdf.page import Line, Word, spell
from glossator.readers.pdf.text import Text
from glossator.readers.runs import Run

_TITLE = re.compile(
    r"(?:[\dA-Z]{1,2}\.? |appendix [A-Z]?[.:]? ?)?(?:nomenclatures?|notations?|glossary"
    r"|(?:(?:list|table|glossary) of (?:\w+ )?)?(?:symbols|abbreviations|acronyms)(?: and \w+)?"
    r"|symbols used|(?:roman|latin|greek) (?:symbols|letters)"
    r"|主?な?(?:使用)?記 ?号(?:表|一覧|の?説明)?):?",
    re.IGNORECASE,
)
_GROUP = re.compile(
    r"(?:(?:greek|latin|roman|english|other|dimensionless|non-?dimensional)\b[a-z ]{0,22}"
    r"|(?:su(?:b|per)-? ?scripts?|abbreviations?|acronyms?|indices)(?:(?: and | ?[/&] ?)[a-z]+)?"
    r"|symbols?|variables|parameters|constants|添え?字|ギリシャ文字|略語):?",
    re.IGNORECASE,
)
_COLUMN_TITLES = re.compile(r"(?: ?\b(?:definition|description|meaning)\b.{0,16})$", re.IGNORECASE)
_SHORT_FORMS = re.compile("abbreviation|acronym|略語", re.IGNORECASE)
_SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)*\.? ?[A-Z\u3040-\u9fff]")
_LEADER = re.compile(r"\.{3,}|[.…·:：=–-]")


class Entry(Struct):
    symbol: Line
    description: list[Line]
    unit: list[Line]


Groups = list[tuple[str, list[Entry]]]


def is_title(line: Line) -> bool:
    return len(line.text) < 50 and bool(_TITLE.fullmatch(line.text))


def read_groups(lines: list[Line], start: int, text: Text) -> tuple[Groups, int]:
    """The groups under the title at `start`, and where they end."""
    title = lines[start].text
    only_short_forms = _SHORT_FORMS.search(title) and "symbol" not in title.lower()
    groups: Groups = [
        ("Abbreviations" if only_short_forms else _group_title(lines[start]) or "", [])
    ]
    end = start + 1
    beside: list[Line] = []
    for at in range(start + 1, len(lines)):
        line, right = _halves(_without_dots(lines[at]))
        if _is_section(line, text) or not _add(groups, line, _tab(lines, at), text):
            if groups[0][1] or len(groups) > 1 or at > start + 3:
                break
        elif groups[-1][1]:
            end = at + 1
        beside += [right] if right else []
    for at, line in enumerate(beside):
        line.drop = line.drop if at else 0.0
        _add(groups, line, _tab(beside, at), text)
    return [group for group in groups if group[1]], end


def _is_section(line: Line, text: Text) -> bool:
    first = line.words[0]
    stands_out = line.bold or line.size > 1.1 * text.size
    if _group_title(line):
        return False
    if _SECTION_NUMBER.match(line.text) and (stands_out or line.drop > 1.5 * text.pitch):
        return stands_out or line.words[-1].font.name != text.font.name
    return stands_out and len(first.text) > 3 and len(cells_of(line)) == 1


def _halves(line: Line) -> tuple[Line, Line | None]:
    """A list that is set as a table may have two entries in a row."""
    cells = cells_of(line)
    for cut in (2, 3):
        if len(cells) == 2 * cut and _is_short(cells[cut]) and not _is_short(cells[cut + 1]):
            count = sum(map(len, cells[:cut]))
            return line.part(line.words[:count]), line.part(line.words[count:])
    return line, None


def _is_short(words: list[Word]) -> bool:
    return all(len(word.text) < 4 or word.size < words[0].size for word in words)


def _tab(lines: list[Line], at: int) -> float | None:
    """Where the descriptions around this line start."""
    line = lines[at]
    for reach in (4, 14):
        near = [one for one in lines[max(0, at - reach) : at + reach + 1] if one.page is line.page]
        rows = [cells_of(other) for other in near if abs(other.x0 - line.x0) < 9 * line.size]
        starts = Counter(round(cells[1][0].x0) for cells in rows if len(cells) > 1)
        if starts and max(starts.values()) > 1:
            return starts.most_common(1)[0][0]
    return None


def _group_title(line: Line) -> str | None:
    title = _COLUMN_TITLES.sub("", line.text).strip()
    return title.rstrip(":") if _GROUP.fullmatch(title) else None


def _add(groups: Groups, line: Line, tab: float | None, text: Text) -> bool:
    """Add an entry, the rest of one, or a group's title. False for anything else."""
    entries = groups[-1][1]
    last = entries[-1] if entries else None
    wrapped = (tab is not None and line.x0 > tab - 2) or (last is not None and _hangs(line, last))
    if last and wrapped and (line.drop < text.pitch + 0.4 or not is_long(line)):
        _extend(last, line)
    elif title := _group_title(line):
        groups.append((title, []))
    elif entry := _entry(line, _symbol_end(line, tab, text) or _acronym_end(line, groups[-1][0])):
        entries.append(entry)
    elif (
        len(line.text) < 35 and line.words[0].font.name != text.font.name and line.text[0].isupper()
    ):
        groups.append((line.text, []))
    else:
        return False
    return True


def _extend(entry: Entry, line: Line) -> None:
    if entry.unit and line.drop and line.x0 > entry.unit[0].x0 - 2 * line.size:
        entry.unit.append(line)
    else:
        description, unit = _split_unit(line)
        entry.description.append(description)
        entry.unit += unit


def _split_unit(line: Line) -> tuple[Line, list[Line]]:
    cells = cells_of(line, 1.3)
    if len(cells) == 1 or _is_justified(line.words):
        return line, []
    return line.part(line.words[: -len(cells[-1])]), [line.part(cells[-1])]


def _without_dots(line: Line) -> Line:
    """A row of dots leads the eye from one column to the next."""
    if ". . ." not in line.text and "...." not in line.text:
        return line
    words = [word for word in line.words if word.text.strip(".")]
    return line.part(words) if words else line


def _hangs(line: Line, entry: Entry) -> bool:
    above = entry.description[-1]
    indented = len(entry.description) == 1 and line.x0 > entry.symbol.x0 + 0.3 * line.size
    overflows = line.drop < 1.4 and above.slack < 2 and is_long(above) and indented
    return line.drop > 0 and (overflows or line.x0 > above.x0 - 2)


def _acronym_end(line: Line, group: str) -> int:
    """In a list of abbreviations, no more than a space may follow each."""
    count = next((at for at, word in enumerate(line.words) if at and word.spaced), 0)
    name = spell(line.words[:count])
    return count if _SHORT_FORMS.search(group) and sum(map(str.isupper, name)) > 1 else 0


def _entry(line: Line, cut: int) -> Entry | None:
    rest = line.words[cut:]
    while rest and _LEADER.fullmatch(rest[0].text):
        rest = rest[1:]
    if not cut or not rest:
        return None
    description, unit = _split_unit(line.part(rest))
    return Entry(line.part(line.words[:cut]), [description], unit)


def _is_justified(words: list[Word]) -> bool:
    gaps = [b.x0 - a.x1 for a, b in pairwise(words) if b.spaced]
    return len(gaps) > 1 and max(gaps) < 1.2 * min(gaps)


def _symbol_end(line: Line, tab: float | None, text: Text) -> int:
    """How many words the symbol takes; 0 if the line is no entry."""
    first = cells_of(line, 0.7)[0]
    is_cell = len(first) < len(line.words) and first[-1].x1 - line.x0 < 9 * line.size
    is_cell = is_cell and (_label_end(line) in (0, len(first)) or _is_short(first))
    if is_cell and (not is_long(line) or tab or _is_short(first)):
        return len(first)
    return _label_end(line) or _crowded_end(line, tab, text)


def _label_end(line: Line) -> int:
    """In a list without columns, the space after the symbol is a little wider than the others."""
    gaps = {at: b.x0 - a.x1 for at, (a, b) in enumerate(pairwise(line.words), 1) if b.spaced}
    if not gaps or (min(gaps) == 1 and len(line.words[0].text) > 6):
        return 0
    first, *others = gaps.values()
    others = [gap for gap in others if gap < 1.5 * line.size]
    return min(gaps) if first > max(0.44 * line.size, 1.2 * median_low(others or [0])) else 0


def _crowded_end(line: Line, tab: float | None, text: Text) -> int:
    """A long symbol leaves no more than a space, and some lists have only a colon."""
    words = line.words
    for at, word in enumerate(words[1:12], 1):
        at_tab = tab is not None and abs(word.x0 - tab) < 1.2 and word.spaced
        if at_tab and (not is_long(line) or _is_short(words[:at]) or words[0].text.isupper()):
            return at
        if (word.spaced and word.size == line.size and len(word.text) > 2) or word.text in ":：=":
            kinds = {atom.kind for atom in text.atoms(line.part(words[:at]))}
            return at if Kind.SYMBOL in kinds and Kind.PROSE not in kinds else 0
    return 0


def add_groups(builder: Builder, groups: Groups, text: Text) -> None:
    for title, entries in groups:
        has_units = any(entry.unit for entry in entries)
        _part_crowded_units(entries)
        if 2 * sum(entry.symbol.words[0].font.bold for entry in entries) >= len(entries):
            for entry in entries:  # bold is the list's style here, and makes no vectors
                entry.symbol.bold = not entry.symbol.words[0].font.maths
        rows = [
            [_symbol(entry.symbol, title, text), text.runs(entry.description)]
            + [text.runs(entry.unit)] * has_units
            for entry in entries
        ]
        builder.table(rows, title=title, kind="nomenclature")


def _part_crowded_units(entries: list[Entry]) -> None:
    """A long description leaves no gap before its unit, which still starts where the others do."""
    starts = {round(entry.unit[0].x0) for entry in entries if entry.unit}
    for entry in entries:
        line = entry.description[0]
        cuts = [
            at for at, word in enumerate(line.words) if word.spaced and round(word.x0) in starts
        ]
        if not entry.unit and cuts and cuts[0]:
            entry.description[0] = line.part(line.words[: cuts[0]])
            entry.unit = [line.part(line.words[cuts[0] :])]


def _symbol(line: Line, group: str, text: Text) -> list[Run]:
    """Whatever its font, what stands here is maths, unless it is an acronym."""
    atoms = [atom for atom in text.atoms(line) if atom.text not in (":", "：")]
    acronym = len(line.text) > 2 and not any(atom.kind is Kind.SYMBOL for atom in atoms)
    place = line.locate(line.x0, line.x1)
    if _SHORT_FORMS.search(group) and not any(atom.sub for atom in atoms):
        return [Run(line.text.rstrip(":："), place)]
    if acronym and (line.text.isupper() or len(line.text) > 8):
        return text.runs([line])
    for atom in atoms:
        atom.kind = Kind.NAME if atom.kind in (Kind.PROSE, Kind.PREFIX) else atom.kind
    return [Run(latex.write(atoms, script="scri" in group.lower()), place, "inline")]
