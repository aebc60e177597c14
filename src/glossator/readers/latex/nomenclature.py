"""The lists of symbols that markup declares: nomencl, and the environments of journal classes."""

import re
from collections.abc import Callable

from glossator.document import Location
from glossator.readers.builder import plain_text
from glossator.readers.latex.page import Table
from glossator.readers.latex.stream import Stream, split_at
from glossator.readers.latex.tokens import Token, Tokens, commands, source_of
from glossator.readers.latex.typesetter import Typesetter, without_arguments
from glossator.readers.latex.vocabulary import HEADINGS, NOMENCLATURES, TABLES
from glossator.readers.runs import Run

ACRONYMS = "Acronyms"

_UNITS = commands("nomunit nomentryend=")
_FILLS = commands("hfill dotfill")
_GROUP_HEADINGS = commands(f"{HEADINGS} EntryHeading nomgroup")
_ENTRIES = commands("item entry")


class Nomenclature:
    """Entries by group. They are placed after the text, since they are typed all over it."""

    def __init__(self, typesetter: Typesetter, call: Callable[[str, Location], Tokens]) -> None:
        self._out = typesetter
        self._call = call
        self._titles: dict[str, str] = {}
        self._groups: dict[str, Table] = {}
        typesetter.commands["\\nomenclature"] = self._entry
        typesetter.environments |= dict.fromkeys(NOMENCLATURES, self._environment)

    def add(self, group: str, symbol: Tokens, description: Tokens, unit: Tokens = ()) -> None:
        description, marked = _split_unit(description)
        row = [self._out.label(symbol), self._out.line(description)]
        unit_runs = _without_brackets(self._out.line(unit or marked))
        if not any(run.text.strip() for run in row[0]):
            return
        if group not in self._groups:
            title = [Run(group, row[0][0].location)]
            self._groups[group] = Table([], title, "nomenclature")
        self._groups[group].rows.append([*row, unit_runs] if plain_text(unit_runs) else row)

    def finish(self) -> None:
        for table in self._groups.values():
            self._out.page.add(table)

    def _entry(self, stream: Stream, token: Token) -> None:
        prefix = source_of(stream.optional() or ())
        symbol, description = stream.argument(), stream.argument()
        unit: Tokens = ()
        if [one.kind for one in stream.stack[-2:]] == ["group", "group"]:  # the nomentbl option
            unit = stream.argument()
            if not any(one.kind == "inline" or one.text in self._out.notations for one in unit):
                unit = [
                    Token("command", "\\si", token.place),
                    Token("group", "", token.place, body=unit),
                ]
            stream.argument()
        self.add(self._title(prefix[:1], token.place), symbol, description, unit)

    def _title(self, letter: str, place: Location) -> str:
        """What the author's `\\nomgroup` prints for a prefix. makeindex gives it in capitals."""
        letter = letter.upper() if letter.isalnum() else ""
        if letter not in self._titles:
            stream = Stream(self._call(f"\\nomgroup{{{letter}}}", place) if letter else ())
            title = self._out.plain(stream.stack[::-1]) if not stream.take("\\nomgroup") else ""
            self._titles[letter] = title.split(":")[0].strip()
        return self._titles[letter]

    def _environment(self, stream: Stream, token: Token) -> None:
        self._out.end_paragraph(token.place)
        name = token.text.rstrip("*")
        group = ACRONYMS if name == "abbreviations" else ""
        if not self._read_entries(Stream(without_arguments(stream, name)), group):
            self._out.read_environment(Stream(token.body), token)

    def _read_entries(self, stream: Stream, group: str) -> bool:
        """Whether there were any: some classes use these names for ordinary text."""
        found = False
        for token in stream:
            if token.text in _GROUP_HEADINGS:
                stream.skip("so")
                group = self._out.plain(stream.argument())
            elif token.text in _ENTRIES:
                group = self._read_entry(stream, token, group)
                found = True
            elif token.text == "\\nomenclature":
                self._entry(stream, token)
                found = True
            elif token.kind == "environment" and token.text in TABLES:
                found |= self._read_table(token, group)
            elif token.kind == "environment":
                found |= self._read_entries(
                    Stream(without_arguments(Stream(token.body), token.text)), group
                )
        return found

    def _read_entry(self, stream: Stream, token: Token, group: str) -> str:
        """Add one entry, and give the group of the next: a label with no text is a heading."""
        if token.text == "\\item":
            symbol = stream.optional() or (stream.argument() if stream.at_group() else ())
            description: list[Token] = []
            while stream.stack and stream.stack[-1].text not in _ENTRIES | _GROUP_HEADINGS:
                description.append(stream.stack.pop())
        else:
            symbol = stream.argument()
            description = list(stream.argument())
        if not source_of(description):
            return self._out.plain(symbol) or group
        self.add(group, symbol, description)
        return group

    def _read_table(self, token: Token, group: str) -> bool:
        with self._out.page.floating() as blocks, self._out.apart("paragraph", token.place):
            self._out.read([token])
            tables = [block for block in blocks if isinstance(block, Table)]
        for table in tables:
            table.kind, table.title = "nomenclature", [Run(group, token.place)]
        return bool(tables)


def _split_unit(description: Tokens) -> tuple[Tokens, Tokens]:
    """A unit is the argument of `\\nomunit`, or what is pushed to the right margin."""
    stream = Stream(description)
    text: list[Token] = []
    for token in stream:
        if token.text in _UNITS:
            unit = stream.argument()
            if token.text == "\\nomunit":
                stream.skip("g")
            return [*text, *stream], _split_unit(unit)[1] or unit
        fill = token.text == "\\hspace" and "\\fill" in source_of(stream.stack[-2:])
        if fill or token.text in _FILLS:
            stream.skip("sm" if fill else "")
            return text, split_at(stream, "\\hfill")[-1]
        text.append(token)
    return text, ()


def _without_brackets(runs: list[Run]) -> list[Run]:
    text = plain_text(runs)
    if not re.fullmatch(r"\[[^\[\]]*\]|\([^()]*\)", text):
        return runs
    solid = [run for run in runs if run.text.strip()]
    solid[0] = solid[0]._replace(text=solid[0].text.lstrip()[1:])
    solid[-1] = solid[-1]._replace(text=solid[-1].text.rstrip()[:-1])
    return solid
