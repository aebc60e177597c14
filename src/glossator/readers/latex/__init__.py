"""LaTeX, read in three passes: the expander, the parser and the typesetter."""

import re
from collections.abc import Mapping, Sequence

from glossator.document import Location
from glossator.errors import InputError
from glossator.readers.builder import Builder
from glossator.readers.latex import chemistry
from glossator.readers.latex.counters import Counters
from glossator.readers.latex.equations import Equations
from glossator.readers.latex.glossaries import Glossaries
from glossator.readers.latex.loader import BODY, Loader
from glossator.readers.latex.maths import MathsWriter
from glossator.readers.latex.nomenclature import Nomenclature
from glossator.readers.latex.page import Page
from glossator.readers.latex.parser import parse
from glossator.readers.latex.quantities import Quantities
from glossator.readers.latex.structure import Structure
from glossator.readers.latex.tables import Tables
from glossator.readers.latex.tokens import Token, Tokens, tokenize
from glossator.readers.latex.typesetter import Typesetter
from glossator.readers.latex.vocabulary import each

_DEFINITION = re.compile(r"\\(?:newcommand|def|DeclareMathOperator|NewDocumentCommand)\b")


def read_files(builder: Builder, files: Mapping[str, bytes], names: Sequence[str]) -> None:
    """Read one main file, or several chapters that have none, with what they include."""
    loader = Loader(files, builder.warn)
    tokens = _expand(loader, names, builder)
    expander = loader.expander
    declarations = parse(expander.expand(expander.declarations), builder.warn)
    expander.quiet = True

    def call(source: str, place: Location) -> Tokens:
        return parse(expander.expand(tokenize(source, place.file, expander.warn)), expander.warn)

    page = Page()
    typesetter = _typesetter(page)
    nomenclature = Nomenclature(typesetter, call)
    glossaries = Glossaries(typesetter, nomenclature)
    typesetter.line(declarations)
    page.in_preamble = any(token.text == BODY for token in tokens)
    typesetter.read(parse(tokens, builder.warn))
    typesetter.end_paragraph(Location(builder.source))
    glossaries.finish()
    nomenclature.finish()
    page.write_to(builder)


def _expand(loader: Loader, names: Sequence[str], builder: Builder) -> list[Token]:
    if len(names) == 1:
        return loader.read(names[0])
    readable = []
    for name in names:
        try:
            source = loader.source(name)
        except InputError as error:
            builder.warn(str(error))
            continue
        readable.append(name)
        # With no main file to give the order, a macro may be defined after its first use.
        if _DEFINITION.search(source):
            loader.preload(name)
    return [
        one for name in readable for one in [*loader.read(name), Token("par", "\n", Location(name))]
    ]


def _typesetter(page: Page) -> Typesetter:
    typesetter = Typesetter(page)
    counters = Counters(typesetter)
    maths = MathsWriter(typesetter)
    equations = Equations(typesetter, maths, counters)
    typesetter.maths = {"inline": maths.inline, "display": equations.display}
    typesetter.notations |= each("ce cee ch chem", chemistry.formula)
    typesetter.notations["\\isotope"] = chemistry.isotope
    Structure(typesetter, counters)
    Tables(typesetter)
    Quantities(typesetter)
    return typesetter
