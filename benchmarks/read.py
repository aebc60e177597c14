"""Time the reading of whole papers, through the command and through Python.

    python benchmarks/read.py PAPER...

The command's time includes starting Python and loading the model. In Python the model is loaded
once, before the clock starts.
"""

import subprocess
import sys
from time import perf_counter

import glossator
from glossator.notation import read_formula


def main(papers: list[str]) -> None:
    print("| Paper | Sentences | With maths | Command | Python |\n|---|---|---|---|---|")
    for paper in papers:
        start = perf_counter()
        subprocess.run(
            [sys.executable, "-m", "glossator", "read", paper], check=True, capture_output=True
        )
        command = perf_counter() - start
        sentences = glossator.read(paper).document.sentences
        read_formula.cache_clear()  # A new paper would not find its formulas there.
        start = perf_counter()
        glossator.read(paper)
        python = perf_counter() - start
        with_maths = sum(bool(sentence.maths) for sentence in sentences)
        print(f"| {paper} | {len(sentences)} | {with_maths} | {command:.1f} s | {python:.1f} s |")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
