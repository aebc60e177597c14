"""Time the LaTeX reader against pylatexenc's tolerant parser on the same files.

    python benchmarks/latex_reader.py PAPER...

Each PAPER is a main file or a project's folder. Our side does the whole job, from finding the
main file to sentences. pylatexenc only parses the files that we read, already decoded.
"""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from time import process_time

from pylatexenc.latexwalker import LatexWalker

from glossator.files import decode
from glossator.readers import read_document, read_paper
from glossator.readers.folder import Folder
from glossator.readers.formats import LATEX
from glossator.readers.project import Paper, main_papers, other_papers

REQUIRED_RATIO = 3


class Recording(Mapping[str, bytes]):
    """A folder that remembers which of its files were read."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.read: dict[str, bytes] = {}

    def __getitem__(self, name: str) -> bytes:
        self.read[name] = self.folder[name]
        return self.read[name]

    def __contains__(self, name: object) -> bool:
        return name in self.folder

    def __iter__(self) -> Iterator[str]:
        return iter(self.folder)

    def __len__(self) -> int:
        return len(self.folder)


def sources_of(path: Path) -> list[str]:
    if path.is_dir():
        folder = Folder(path)
        paper = (main_papers(folder) or other_papers(folder, path.name))[0]
    else:
        folder = Folder(path.parent)
        paper = Paper(path.name, LATEX, (path.name,), (path.name,))
    files = Recording(folder)
    read_paper(paper, files)
    return [decode(data, name) for name, data in files.read.items()]


def main(paths: list[Path]) -> int:
    size = ours = theirs = 0.0
    for path in paths:
        sources = sources_of(path)
        size += sum(len(source.encode()) for source in sources) / 1e6
        start = process_time()
        read_document(path)
        middle = process_time()
        for source in sources:
            LatexWalker(source, tolerant_parsing=True).get_latex_nodes()
        ours += middle - start
        theirs += process_time() - middle
    print(f"{len(paths)} papers, {size:.1f} MB, CPU time")
    print(f"glossator   {ours / size:.2f} s/MB")
    print(f"pylatexenc  {theirs / size:.2f} s/MB")
    print(f"ratio       {theirs / ours:.1f} (at least {REQUIRED_RATIO} is required)")
    return 0 if theirs >= REQUIRED_RATIO * ours else 1


if __name__ == "__main__":
    sys.exit(main([Path(path) for path in sys.argv[1:]]) if sys.argv[1:] else __doc__)
