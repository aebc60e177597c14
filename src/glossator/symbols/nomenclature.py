"""The paper's own lists: of symbols, subscripts, superscripts and abbreviations."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from glossator.document import Block, Document, Sentence, strip_dollars
from glossator.notation import canonical, text_to_unicode
from glossator.symbols.columns import (
    cells_of,
    header_role,
    is_typed_symbol,
    roles,
    symbols_in_cell,
    with_value,
)
from glossator.symbols.quotes import Finding, Group, Quote, quote_entry
from glossator.symbols.shared_entries import for_each

_NUMBERING = r"(?:(?:Appendix|Table|付録|表) ?)?(?:[A-Z]?[\d.]*[.:]? )?"
_TITLE = re.compile(
    rf"(?i){_NUMBERING}(?:(?:list|table|glossary|summary|index|definitions?) of (?:\w+ )?)?"
    r"(?:(?:\w+ (?:and|&) )?(?:nomenclatures?|notations?|symbols|abbreviations|acronyms)"
    r"(?:,? (?:and|&|used|list|for|of|in)\b.{0,50})?"
    r"|(?:主な|使用|主要)?記号(?:表|一覧|の説明|説明)?)[.:]?"
)
_GROUP_TITLE = re.compile(
    r"(?i)(?:(?:\w+|&) ){0,3}(?:symbols?|letters|characters|numbers|(?:sub|super)-?scripts?|indices"
    r"|suffixes|abbreviations?|acronyms?|operators|variables|greeks?|roman|latin)(?: and \w+)?[.:]?"
    r"|.{0,4}(?:添え?字|ギリシャ文字|略語)"
)
_GROUPS: dict[Group, str] = {
    "subscripts": "(?i)sub-?(?:script| and)|indices|suffixes|添え?字",
    "superscripts": "(?i)super-?script",
    "symbols": "(?i)symbol|nomenclature|notation",
    "abbreviations": "(?i)abbreviation|acronym|略語",
}
_NEXT_ENTRY = re.compile(r"(?<=[;；] )(?=\0|\S{1,8}, )|(?<=[^,] )(?<!and )(?=\0+ ?[:：=–—])")
_ENTRY = re.compile(
    r"\0+(?:(?:, ?| and )\0+)*(?=\s*[^\s\0])"
    r"(?!\s*(?:(?:is|are|and|will|denotes?|represents?)\b|[はをがの]))"
    r"|[^\s\0]{1,12}(?=\s?[:：=–—,])|[A-Z]{2,8}(?= )"
)
# With only a gap after its name, an entry is told from prose by being short and having no stop.
_BARE_ENTRY = re.compile(r"[^\s\0]{1,8}(?= (?!(?:is|are|and)\b).{2,60}(?<![.:。．])$)")
_LONGEST_NAME = 24
_NO_HEADING = 9
"""The level of a title that is typed as a line of text."""


def read_nomenclature(document: Document) -> Iterator[Finding]:
    group: Group = "symbols"
    level: int | None = None  # Of the heading whose section we are in.
    begun = False  # Whether the section has had an entry.
    for block in document.blocks:
        sentences = document.sentences[block.start : block.end]
        title = sentences[0].text if len(sentences) == 1 and not sentences[0].cells else ""
        if block.kind in ("heading", "paragraph") and _TITLE.fullmatch(title):
            level = min(level or _NO_HEADING, block.level or _NO_HEADING)
            group, begun = _group_of(title), False
        elif level is not None and _GROUP_TITLE.fullmatch(title):
            group = _group_of(title)
        elif block.kind == "heading" and level is not None:
            level = level if block.level > level else None
        elif block.kind == "nomenclature":
            yield from _table(list(map(cells_of, sentences)), _group_of(block.title))
        elif block.kind == "table" and _TITLE.fullmatch(block.title):
            yield from _columns(sentences, _group_of(block.title))
        elif level is not None:
            entries = list(_in_section(block, sentences, group))
            yield from entries
            # No heading ends a framed list, which floats in the middle of a section.
            if level == _NO_HEADING and begun and not entries and _is_prose(block, sentences):
                level = None
            begun |= bool(entries)


def _is_prose(block: Block, sentences: Sequence[Sentence]) -> bool:
    return block.kind == "paragraph" and sentences[0].text.endswith((".", "。", "．"))


def _group_of(title: str) -> Group:
    return next((name for name, words in _GROUPS.items() if re.search(words, title)), "symbols")


def _in_section(block: Block, sentences: Sequence[Sentence], group: Group) -> Iterator[Finding]:
    if block.kind == "table":
        yield from _columns(sentences, group)
    elif block.kind in ("item", "paragraph") and _opens_list(Quote.whole(sentences[0]), group):
        for sentence in sentences:
            yield from _table(list(_run_in_rows(Quote.whole(sentence), group)), group)


def _opens_list(line: Quote, group: Group) -> bool:
    """Entries may also follow a label: "Pump: $h$ head; $n$ speed"."""
    return bool(_ENTRY.match(line.prose) or _name_in(line, group))


def _name_in(entry: Quote, group: Group) -> re.Match[str] | None:
    script = group in ("subscripts", "superscripts")
    if name := _ENTRY.match(entry.prose):
        # "However, ..." opens a sentence, not an entry.
        word = re.fullmatch("[A-Z]?[a-z]{3,}|In|If|So|As", name[0])
        return None if word and not (script and name[0].islower()) else name
    name = _BARE_ENTRY.match(entry.prose)
    if not name or (script and name[0].islower()):
        return name
    article = name[0] in ("A", "a", "I") and not entry.prose.startswith("- ", 2)
    return name if is_typed_symbol(name[0]) and not article else None


def _run_in_rows(line: Quote, group: Group) -> Iterator[list[Quote]]:
    """Entries run together, "$A$, area; $b$, width", as rows of a table."""
    starts = [0, *(match.start() for match in _NEXT_ENTRY.finditer(line.prose))]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        entry = line.part(start, end)
        if name := _name_in(entry, group):
            yield [entry.part(0, name.end()), entry.part(name.end())]


def _columns(sentences: Sequence[Sentence], group: Group) -> Iterator[Finding]:
    """A typed table: its unit may come before the description, and a row may hold two entries."""
    headers = [row for row in map(cells_of, sentences) if sum(map(bool, map(header_role, row))) > 1]
    rows = [row for row in map(cells_of, sentences) if row not in headers]
    # Only a header tells values from the numbers of pages and equations.
    valued = {at for row in headers for at, cell in enumerate(row) if header_role(cell) == "value"}
    found = roles([row for row in rows if sum(bool(cell.text) for cell in row) > 1])
    if found[:1] == ["words"] and "symbol" in found and found.count("words") == 1:
        starts, names = [0], [found.index("symbol")]
    else:
        later = [at for at, role in enumerate(found) if role == "symbol" and at > 1]
        later = [at for at in later if "words" in found[at : at + 3]]
        names = starts = [0, *(later or _titled_columns(rows))]
    for start, name, end in zip(starts, names, [*starts[1:], len(found)], strict=True):
        others = [at for at in range(start, end) if at != name and at not in valued]
        words = next((at for at in others if found[at] == "words"), others[0] if others else None)
        if words is not None:
            units = [
                at for at in others if at != words and found[at] in ("unit", "symbol", "other")
            ]
            units.sort(key=lambda at: (found[at] != "unit", at < words))
            chosen = [name, words, *(at for at in units[:1] if at > words or found[at] == "unit")]
            values = [at for at in valued if start <= at < end]
            cells = [[row[at] for at in chosen if at < len(row)] for row in rows]
            yield from _table(cells, group, values[0] if len(values) == 1 else None)


def _titled_columns(rows: list[list[Quote]]) -> list[int]:
    """Where a second list starts under its own title, such as "Subscripts" over in and out."""
    return sorted(
        {
            at
            for row in rows
            for at, (cell, beside) in enumerate(pairwise(row))
            if at > 1 and not beside.text and _GROUP_TITLE.fullmatch(cell.text)
            if _group_of(cell.text) != "symbols"
        }
    )


def _table(rows: list[list[Quote]], group: Group, values: int | None = None) -> Iterator[Finding]:
    """Rows of name, description and perhaps unit. A row with only a title starts a group.

    `values` numbers the column of values, among all the cells of a row's sentence.
    """
    above: Quote | None = None  # The last name whose entry was complete, with its unit.
    for row in rows:
        filled = [cell.text for cell in row if cell.text]
        if len(filled) == 1 and _GROUP_TITLE.fullmatch(filled[0]):
            group = _group_of(filled[0])
        elif row[1:] and (definition := quote_entry(row[1], "nomenclature", 1.0, *row[2:3])):
            sentence = row[0].sentence
            if values is not None and values < len(sentence.cells):
                definition = with_value(definition, cells_of(sentence)[values])
            # Without a name of its own, a complete entry is another meaning of the one above.
            cell = row[0] if row[0].text else above if definition.unit else None
            above = cell if definition.unit else None
            names = _names(cell, group, bool(definition.unit)) if cell else []
            for name, own in for_each([name for _, name in names], definition, sentence):
                yield Finding(name, own, names[0][0])


def _names(cell: Quote, group: Group, has_unit: bool) -> list[tuple[Group, str]]:
    text = cell.text.strip(" :")
    if group == "abbreviations" and not (cell.maths and symbols_in_cell(cell)):
        return [(group, text_to_unicode(text))]
    if script := re.fullmatch(r"\$(?:\{\}|\(\s*(?:\\[\w ]+)?\)|\\square)?([_^])(.+)\$", text):
        return [("subscripts" if script[1] == "_" else "superscripts", canonical(script[2]))]
    if group in ("subscripts", "superscripts"):
        parts = re.split(r", +(?![^{]*\})", text.replace("$", ""))
        return [(group, canonical(re.sub(r"^(?:\{\}|[Xx])?[_^]", "", part))) for part in parts]
    if symbols := symbols_in_cell(cell, expressions=True):
        return [("symbols", name) for name in symbols]
    if len(text_to_unicode(text)) > _LONGEST_NAME:
        return []
    if has_unit and re.fullmatch(r"\w{1,4}(?:, \w{1,4})+", text):
        return [("symbols", canonical(name)) for name in text.split(", ")]
    if has_unit or (cell.maths and not re.search(r"\$_\{?\d", text)):
        return [("symbols", canonical(strip_dollars(text)))]
    return [("abbreviations", text_to_unicode(text))]
