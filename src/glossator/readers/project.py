"""From a set of named files to the papers among them. Nothing is read into a Document here."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from glossator.errors import InputError
from glossator.readers.formats import IN_CHAPTERS, LATEX, SUFFIXES, format_by_suffix
from glossator.readers.latex.includes import Survey

Files = Mapping[str, bytes]
"""Contents by name. Names are relative to the project's folder, with forward slashes."""

_LOADABLE = (".tex", ".sty", ".cls", ".def")
_ABOUT_THE_FOLDER = re.compile(r"(?:readme|licen[cs]e|changelog)\.", re.IGNORECASE)


class Paper(Struct, frozen=True):
    name: str
    """The main file, or the folder if it has none."""
    reader: str
    parts: tuple[str, ...]
    """The files to read, in order: the main file alone, if there is one."""
    needs: tuple[str, ...]
    """The parts and all that they reach. These files are enough to read the paper elsewhere."""


def main_papers(files: Files) -> list[Paper]:
    """A paper for each LaTeX main file that no other includes, the one with most text first."""
    survey = Survey(files)
    names = sorted(files, key=_name_order)
    mains = [name for name in _of_reader(names, LATEX) if survey.outline(name).is_main]
    reached = {main: survey.reach(main) for main in _roots(mains, survey)}

    def text(main: str) -> int:
        return sum(survey.outline(name).size for name in _of_reader(reached[main], LATEX))

    return [
        Paper(main, LATEX, (main,), _needs(reached[main], names, survey))
        for main in sorted(reached, key=text, reverse=True)
    ]


def other_papers(files: Files, name: str) -> list[Paper]:
    """Where there is no main file: chapters as one paper, or else each file, largest first."""
    names = sorted(filter(format_by_suffix, files), key=_name_order)
    if not names:
        suffixes = ", ".join(suffixes[0] for suffixes in SUFFIXES.values())
        raise InputError(f"{name} holds no paper: no file ends in {suffixes}")
    likely = [one for one in names if not _ABOUT_THE_FOLDER.match(one)] or names
    reader = next(form for form in SUFFIXES if _of_reader(likely, form))
    parts = needs = tuple(_of_reader(names, reader))
    if reader not in IN_CHAPTERS:
        by_size = sorted(parts, key=lambda part: -len(files[part]))
        return [Paper(part, reader, (part,), (part,)) for part in by_size]
    if reader == LATEX:
        survey = Survey(files)
        parts = tuple(_roots(list(parts), survey))
        needs = _needs([one for part in parts for one in survey.reach(part)], names, survey)
    return [Paper(parts[0] if len(parts) == 1 else name, reader, parts, needs)]


def latex_papers(names: Iterable[str], survey: Survey) -> dict[str, list[str]]:
    """Each LaTeX file that no other includes, main or not, with all that it names."""
    sources = _of_reader(sorted(names, key=_name_order), LATEX)
    mains = [name for name in sources if survey.outline(name).is_main]
    papers = {main: survey.reach(main) for main in _roots(mains, survey)}
    included = {name for reached in papers.values() for name in reached}
    loose = _roots([name for name in sources if name not in included], survey)
    return papers | {name: survey.reach(name) for name in loose}


def is_loadable(name: str) -> bool:
    """Whether a file might be loaded by a name that only macros can give."""
    return name.lower().endswith(_LOADABLE)


def _of_reader(names: list[str], reader: str) -> list[str]:
    return [name for name in names if format_by_suffix(name) == reader]


def _roots(names: list[str], survey: Survey) -> list[str]:
    """Those that no other includes. Of files that include each other, the first."""
    roots: dict[str, None] = {}
    included: set[str] = set()
    for name in names:
        if name not in included:
            for other in survey.reach(name)[1:]:
                included.add(other)
                roots.pop(other, None)
            roots[name] = None
    return list(roots)


def _needs(reached: list[str], names: list[str], survey: Survey) -> tuple[str, ...]:
    if any(map(survey.computes_names, reached)):
        reached = reached + list(filter(is_loadable, names))
    return tuple(dict.fromkeys(reached))


def _name_order(name: str) -> list[str]:
    """`chapter2` comes before `chapter10`."""
    return re.sub("[0-9]+", lambda match: match[0].zfill(12), name.casefold()).split("/")
