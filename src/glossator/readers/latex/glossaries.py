"""The glossaries, acronym and acro packages: what `\\gls` prints, and which entries are symbols."""

import re

from msgspec import Struct
from msgspec.structs import replace

from glossator.document import Location
from glossator.readers.latex.nomenclature import ACRONYMS, Nomenclature
from glossator.readers.latex.stream import Stream, key_values
from glossator.readers.latex.tokens import Token, Tokens, source_of
from glossator.readers.latex.typesetter import Typesetter
from glossator.readers.latex.vocabulary import each

MAX_USES = 200_000
"""Uses of entries in a paper, counting those inside other entries."""
MAX_DEPTH = 3
"""Entries within entries. Past either limit a use prints its key."""

_FORMS = {
    "usual": "gls glspl cgls cglspl ac acp",
    "short": "acrshort acrshortpl glsxtrshort glsxtrshortpl acs acsp glsentryshort glsfmtshort"
    " glstext glsentrytext glsname glsentryname glsfmttext glsplural",
    "long": "acrlong acrlongpl glsxtrlong glsxtrlongpl acl aclp glsentrylong glsfmtlong glsdesc"
    " glsentrydesc",
    "full": "acrfull acrfullpl glsxtrfull glsxtrfullpl acf acfp glsentryfull glsfirst glsfmtfull",
    "symbol": "glssymbol glsentrysymbol",
}
_FORM_OF = {"\\" + name: form for form, names in _FORMS.items() for name in names.split()}


class _Entry(Struct):
    name: Tokens
    description: Tokens
    fields: dict[str, Tokens]
    is_acronym: bool = False
    used: bool = False


class Glossaries:
    def __init__(self, typesetter: Typesetter, nomenclature: Nomenclature) -> None:
        self._out, self._nomenclature = typesetter, nomenclature
        self._entries: dict[str, _Entry] = {}
        self._titles: dict[str, str] = {}
        self._uses = 0
        typesetter.commands |= {
            **each(
                "newglossaryentry= longnewglossaryentry= storeglosentry= DeclareAcronym=",
                self._entry,
            ),
            **each("newacronym= newabbreviation=", self._acronym),
            **each("acro= acrodef= newacro=", self._plain_acronym),
            **each("glslink glsdisp", lambda stream, _: stream.skip("som")),
            "\\glsxtrnewsymbol=": self._symbol,
            "\\newglossary=": self._glossary,
        }
        for name in _FORM_OF:
            for spelling in (name, name.title(), name[:4].upper() + name[4:]):
                typesetter.rewriters[spelling] = self._use

    def finish(self) -> None:
        for entry in self._entries.values():
            symbol = entry.fields.get("symbol", ())
            unit = next(
                (entry.fields[key] for key in ("unit", "units", "user1") if key in entry.fields), ()
            )
            group = self._titles.get(source_of(entry.fields.get("type", ())), "")
            if self._is_maths(entry.name):
                # With the symbol as its name, an entry's `symbol` field is free to hold the unit.
                self._nomenclature.add(group, entry.name, entry.description, unit or symbol)
            elif self._is_maths(symbol):
                self._nomenclature.add(group, symbol, entry.description or entry.name, unit)
            elif entry.is_acronym:
                self._nomenclature.add(ACRONYMS, entry.name, entry.description)
            elif "symbol" in source_of(entry.fields.get("type", ())) or "script" in group.lower():
                self._nomenclature.add(group, entry.name, entry.description, unit)

    def _is_maths(self, tokens: Tokens) -> bool:
        runs = [run for run in self._out.line(tokens) if run.text.strip(" ,\n")]
        return bool(runs) and all(run.kind == "inline" for run in runs)

    def _glossary(self, stream: Stream, token: Token) -> None:
        _, name, first, _, title, _ = (stream.argument() for _ in range(6))
        self._titles[source_of(name)] = self._out.plain(title or first)

    def _entry(self, stream: Stream, token: Token) -> None:
        key, fields = stream.word(), key_values(stream.argument())
        description = stream.argument() if token.text.startswith("\\long") else ()
        is_acronym = "short" in fields or "acronym" in source_of(fields.get("type", ()))
        name = fields.get("short") or fields.get("name", ())
        description = description or fields.get("long") or fields.get("description", ())
        self._entries[key] = _Entry(name, description, fields, is_acronym)

    def _acronym(self, stream: Stream, token: Token) -> None:
        fields, key = key_values(stream.argument()), stream.word()
        self._entries[key] = _Entry(stream.argument(), stream.argument(), fields, True)

    def _plain_acronym(self, stream: Stream, token: Token) -> None:
        key, short = stream.argument(), stream.argument()
        self._entries[source_of(key)] = _Entry(short or key, stream.argument(), {}, True)

    def _symbol(self, stream: Stream, token: Token) -> None:
        fields, key = key_values(stream.argument()), stream.word()
        fields.setdefault("type", [Token("text", "symbols", token.place)])
        self._entries[key] = _Entry(stream.argument(), fields.get("description", ()), fields)

    def _use(self, stream: Stream, token: Token) -> Tokens:
        stream.skip("so")
        key, name = stream.word(), token.text.lower()
        entry = self._entries.get(key)
        self._uses += 1
        if entry is None or self._uses > MAX_USES or token.depth >= MAX_DEPTH:
            return [Token("text", key, token.place)]
        plural = bool(re.search(r"pl$|^\\ac.?p$|plural$", name))
        tokens = _placed(_form(entry, _FORM_OF[name], plural, token.place), token)
        if token.text[1].isupper() and tokens and tokens[0].kind == "text":
            tokens[0].text = tokens[0].text[:1].upper() + tokens[0].text[1:]
        return tokens


def _form(entry: _Entry, form: str, plural: bool, place: Location) -> Tokens:
    short, long = entry.fields.get("text") or entry.name, entry.description
    if plural:
        ending = Token("text", "s", place)
        short = entry.fields.get("plural") or entry.fields.get("shortplural") or [*short, ending]
        long = entry.fields.get("longplural") or [*long, ending]
    if form == "usual":
        form = "full" if entry.is_acronym and not entry.used else "short"
        entry.used = True
    if form == "full" and entry.is_acronym:
        return [*long, Token("text", " (", place), *short, Token("text", ")", place)]
    return {"long": long, "symbol": entry.fields.get("symbol", short)}.get(form, short)


def _placed(tokens: Tokens, use: Token) -> list[Token]:
    """A copy at the place of `use`, one level deeper."""
    return [
        replace(
            token,
            text=token.text.replace("\n", " "),
            place=use.place,
            body=_placed(token.body, use),
            depth=use.depth + 1,
        )
        for token in tokens
    ]
