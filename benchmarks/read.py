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


def time_command(*arguments: str) -> float:
    start = perf_counter()
    command = [sys.executable, "-m", "glossator", "read", *arguments]
    subprocess.run(command, check=True, capture_output=True)
    return perf_counter() - start


def main(papers: list[str]) -> None:
    print(
        "| Paper | Sentences | With maths | Command | Symbols only | Python |\n" + "|---" * 6 + "|"
    )
    for paper in papers:
        command, symbols = time_command(paper), time_command(paper, "--only", "symbols")
        sentences = glossator.read(paper).document.sentences
        read_formula.cache_clear()  # A new paper would not find its formulas there.
        start = perf_counter()
        glossator.read(paper)
        python = perf_counter() - start
        with_maths = sum(bool(sentence.maths) for sentence in sentences)
        times = " | ".join(f"{seconds:.1f} s" for seconds in (command, symbols, python))
        print(f"| {paper} | {len(sentences)} | {with_maths} | {times} |")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
