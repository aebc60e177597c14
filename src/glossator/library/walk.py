"""The papers at some paths: each LaTeX file with all that it includes, and every other file."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import msgpack

from glossator.errors import InputError
from glossator.library.fingerprints import Seen
from glossator.readers.folder import Folder, is_hidden
from glossator.readers.formats import LATEX, format_by_suffix
from glossator.readers.latex.includes import Outline, Survey
from glossator.readers.project import is_loadable, latex_papers

# arXiv names a source of one file by its number and .gz.
_ARCHIVE = re.compile(r"(?i)(?:\.(?:zip|tgz|tar|tar\.gz)|\d\.gz)$")
_NAMED_AT_MOST = 6


class Source(NamedTuple):
    root: Path
    """The nearest folder that holds all the paper's files."""
    needs: tuple[str, ...]
    """Their names in that folder, the main file first."""

    @property
    def path(self) -> Path:
        return self.root / self.needs[0]


class Walk:
    def __init__(self, paths: Iterable[Path], seen: Seen) -> None:
        self.notes: list[str] = []
        self.included: set[Path] = set()
        """Files that are part of a paper, and no paper themselves."""
        self._seen = seen
        self._sources: dict[Path, Source] = {}
        self._others: set[Path] = set()
        named: dict[Path, list[str]] = {}
        for path in sorted(paths):  # An outer folder comes first, and sees more includes.
            if path.is_dir():
                self._add(path, list(_names(path, self.notes)))
            else:
                named.setdefault(path.parent, []).append(path.name)
        for folder, names in named.items():
            self._add(folder, names, by_name=True)
        self.sources = [one for path, one in self._sources.items() if path not in self.included]
        if others := self._others - self.included - set(self._sources):
            kinds = Counter(path.suffix.lower() or "no suffix" for path in sorted(others))
            common = ", ".join(kind for kind, _ in kinds.most_common(_NAMED_AT_MOST))
            self.notes.append(
                f"files passed over, of kinds that are not read: {len(others)} ({common})"
            )

    def _add(self, top: Path, names: list[str], by_name: bool = False) -> None:
        survey = _RememberedSurvey(top, self._seen)
        papers = latex_papers(names, survey)
        for name in names:
            if not (by_name or _is_readable(name)):
                self._others.add(top / name)
            elif format_by_suffix(name) != LATEX:
                papers[name] = [name]
        for name, needs in papers.items():
            folder = posixpath.commonpath([posixpath.dirname(one) for one in needs])
            if survey.is_main(name) and any(map(survey.computes_names, needs)):
                needs = list(dict.fromkeys(needs + survey.loadable(folder)))
                if loose := sum(one in papers for one in needs[1:]):
                    self.notes.append(
                        f"{top / name} names files by macros, so other LaTeX files near it"
                        f" are taken for its parts: {loose}"
                    )
            parts = (one for one in needs[1:] if not (one in papers and survey.is_main(one)))
            self.included.update(top / one for one in parts)
            within = tuple(one[len(folder) :].lstrip("/") for one in needs)
            self._sources.setdefault(top / name, Source(top / folder, within))


def existing(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """Absolute, so that a paper is the same one from any working folder."""
    found = []
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            raise InputError(f"cannot read {path}: there is no such file or folder")
        found.append(Path(path).resolve())
    return found


def _is_readable(name: str) -> bool:
    return bool(format_by_suffix(name.removesuffix(".gz")) or _ARCHIVE.search(name))


def _names(top: Path, notes: list[str]) -> Iterator[str]:
    """Unlike `Folder`, this has no limit on their number, and notes what it cannot enter."""

    def closed(error: OSError) -> None:
        notes.append(f"passed over the folder {error.filename}: {error.strerror}")

    for folder, folders, names in os.walk(top, onerror=closed):
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        links = (Path(folder, name) for name in folders if Path(folder, name).is_symlink())
        notes += [f"passed over {link}, a link to a folder: give it by name" for link in links]
        within = Path(folder).relative_to(top)
        yield from ((within / name).as_posix() for name in names if not is_hidden(name))


class _RememberedSurvey(Survey):
    def __init__(self, top: Path, seen: Seen) -> None:
        self._top, self._folder, self._seen = top, Folder(top), seen
        self._loadable: dict[str, list[str]] = {}
        super().__init__(self._folder)

    def outline(self, name: str) -> Outline:
        if name not in self._outlines:
            glance, found = super().outline, Outline(0, False, [])
            if path := self._folder.path_of(name):
                data = self._seen.recall(path, "outline", lambda: msgpack.encode(glance(name)))
                found = msgpack.decode(data, type=Outline)
            self._outlines[name] = found
        return self._outlines[name]

    def is_main(self, name: str) -> bool:
        return format_by_suffix(name) == LATEX and self.outline(name).is_main

    def loadable(self, folder: str) -> list[str]:
        """All that a macro might load. Other main files are papers of their own."""
        if folder not in self._loadable:
            below = (posixpath.join(folder, name) for name in _names(self._top / folder, []))
            parts = (name for name in below if is_loadable(name) and not self.is_main(name))
            self._loadable[folder] = sorted(parts)
        return self._loadable[folder]
