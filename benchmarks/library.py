"""Measure a library: indexing real papers, and searching generated ones.

    python benchmarks/library.py index PATH... [--sample 50] [--keep FILE]
    python benchmarks/library.py search [--papers 100000] [--keep FILE]

`index` runs the command on a seeded sample with one worker on one core and with two on two, then
on all the papers, twice. Times include starting Python. Pinning to cores needs Linux or Windows.
`search` generates papers whose words follow Zipf's law. With `--keep`, a later run reuses them.
"""

import argparse
import random
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from itertools import accumulate
from pathlib import Path
from statistics import median
from time import perf_counter

import psutil

from glossator.analysis import Analysis, Definition, Problem, Symbol
from glossator.document import Document, Location
from glossator.library import Library, store
from glossator.library.database import connect, transaction
from glossator.library.entries import Reading, entries_of, pack
from glossator.library.fingerprints import Seen
from glossator.library.walk import Walk, existing

ENGLISH = [
    "temperature",
    "rate",
    "heat",
    "mass",
    "coefficient",
    "flow",
    "pressure",
    "density",
    "velocity",
    "gas",
]
JAPANESE = ["温度", "速度", "係数", "圧力", "密度", "熱", "反応", "確率", "単語", "データ"]
SYMBOLS = [
    r"T",
    r"x",
    r"t",
    r"p",
    r"\rho",
    r"c_{p}",
    r"k",
    r"v",
    r"Q",
    r"\mu",
    r"h",
    r"L",
    r"\alpha",
    r"m",
]
UNITS = [None, None, None, None, "K", "m", "s", "Pa", "kg/m$^3$", "J/(kg K)", "W m$^{-2}$"]
QUERIES = [
    "temperature", "temperatures", "heat flow rate", "temperature rate heat mass coefficient",
    "temperature 温度", "temperature unheard", "word5000", "T", "c_p", "rho", "kg m-3",
    "density kg/m3", "温度", "熱", "反応速度",
]  # fmt: skip
POOL, DISTINCT, BATCH = 20_000, 5000, 1000


def index(paths: list[Path], library: Path, cores: int) -> tuple[float, float, float, str]:
    """Seconds, the peak megabytes of the indexer and of its largest worker, and the count."""
    command = ["glossator", "index", *paths, "--library", library, "--jobs", str(cores)]
    me, start, peaks = psutil.Process(), perf_counter(), [0.0, 0.0]
    allowed = me.cpu_affinity()
    me.cpu_affinity(allowed[:cores])
    run = subprocess.Popen([sys.executable, "-m", *command], stdout=subprocess.PIPE, text=True)
    me.cpu_affinity(allowed)
    while True:
        with suppress(subprocess.TimeoutExpired):
            count = run.communicate(timeout=0.25)[0].strip()
            return perf_counter() - start, *peaks, count
        with suppress(psutil.Error):
            indexer = psutil.Process(run.pid)
            for one in (indexer, *indexer.children()):
                at = one is not indexer
                peaks[at] = max(peaks[at], one.memory_info().rss / 1e6)


def measure_indexing(paths: list[Path], size: int, scratch: Path, library: Path) -> None:
    with connect(scratch / "walk.db", create=True) as db:
        every = sorted(source.path for source in Walk(existing(paths), Seen(db)).sources)
    sample = random.Random(0).sample(every, min(size, len(every)))
    runs = {
        "Sample, one worker on one core": (sample, scratch / "one.db", 1),
        "Sample, two workers": (sample, scratch / "two.db", 2),
        "All, two workers": (paths, library, 2),
        "All again": (paths, library, 2),
    }
    print("| Run | Papers | Time | Indexer | Largest worker |\n|---|---|---|---|---|")
    times = []
    for name, arguments in runs.items():
        seconds, indexer, worker, count = index(*arguments)
        print(f"| {name} | {count} | {seconds:.1f} s | {indexer:.0f} MB | {worker:.0f} MB |")
        times.append(seconds)
    print(f"\nTwo workers: {times[0] / times[1]:.2f} times as fast.")
    print(f"Rerun: {times[3] / times[2]:.1%} of the first run.")
    with closing(sqlite3.connect(library)) as db:
        sizes = "count(*), avg(length(analysis)), avg(length(symbols)), avg(length(entries))"
        count, *parts = db.execute(f"SELECT {sizes} FROM contents").fetchone()
    whole, analysis, symbols, entries = (
        f"{size / 1000:.1f} kB" for size in (library.stat().st_size / count, *parts)
    )
    print(f"A paper: {2 * times[2] / count:.2f} core seconds and {whole}", end=" ")
    print(f"(analysis {analysis}, symbols {symbols}, findings {entries}).")


def findings(rng: random.Random, japanese: bool, count: int) -> list:
    """Definitions and, one in ten, problems, made into entries by the indexer's own code."""
    if japanese:
        words = JAPANESE + [
            "".join(map(chr, rng.sample(range(0x4E00, 0x5600), 2))) for _ in range(9999)
        ]
    else:
        words = ENGLISH + [f"word{n}" for n in range(30_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    names = SYMBOLS + [f"{name[-1]}_{{{n}}}" for n in range(200) for name in SYMBOLS]
    name_weights = list(accumulate(1 / rank for rank in range(1, len(names) + 1)))
    place = Location("main.tex", line=1, sentence=0)

    def phrase(length: int) -> str:
        return ("" if japanese else " ").join(rng.choices(words, cum_weights=weights, k=length))

    symbols, problems = [], []
    for number in range(count):
        text, score = phrase(rng.randint(1, 6)), rng.uniform(0.55, 1)
        sentence = f"{phrase(15)} {text}."
        if number % 10:
            found = Definition(text, rng.choice(UNITS), None, "prose", score, sentence, (), place)
            symbols.append(
                Symbol(rng.choices(names, cum_weights=name_weights)[0], 1, (found,), place)
            )
        else:
            problems.append(Problem(text, sentence, (), None, score, place, None))
    document = Document("main.tex", None, "en", (), ())
    parts = {"symbols": tuple(symbols), "problems": tuple(problems), "document": document}
    return list(entries_of(Analysis(source="", title=None, language="en", warnings=(), **parts)))


def generate(library: Path, papers: int, each: int) -> None:
    """For speed, papers repeat after a while, share transactions and hold no document."""
    rng = random.Random(0)
    pools = [findings(rng, japanese, min(POOL, papers * each)) for japanese in (False, True)]

    packed = [pack(rng.sample(pools[n % 5 == 4], each)) for n in range(min(papers, DISTINCT))]

    def paper(number: int) -> tuple[Path, bytes, Reading]:
        reading = Reading(f"Paper {number}", "en", each, 0, [], packed[number % DISTINCT], b"", b"")
        return Path(f"/papers/{number}/main.tex"), number.to_bytes(8), reading

    with connect(library, create=True) as db:
        db.execute("PRAGMA synchronous = OFF")
        for first in range(0, papers, BATCH):
            with transaction(db):
                store.put(db, map(paper, range(first, min(first + BATCH, papers))))


def measure_search(library: Path, papers: int, each: int) -> None:
    if not library.exists():
        start = perf_counter()
        generate(library, papers, each)
        print(f"Generated {papers:,} papers of {each} findings in {perf_counter() - start:.0f} s.")
    print(f"The file has {library.stat().st_size / 1e6:,.0f} MB.\n")
    print("| Query | Results | First | Median of 9 | Command |\n|---|---|---|---|---|")
    for query in QUERIES:
        times = []
        for _ in range(9):
            start = perf_counter()
            hits = Library(library).search(query)
            times.append(1000 * (perf_counter() - start))
        start = perf_counter()
        command = [sys.executable, "-m", "glossator", "search", query, "--library", library]
        subprocess.run(command, check=True, capture_output=True)
        figures = f"{times[0]:.0f} ms | {median(times):.0f} ms | {perf_counter() - start:.2f} s"
        print(f"| {query} | {len(hits)} | {figures} |")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("what", choices=["index", "search"])
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--sample", type=int, default=50, help="papers in the smaller runs")
    parser.add_argument("--papers", type=int, default=100_000, help="papers to generate")
    parser.add_argument("--findings", type=int, default=40, help="in each generated paper")
    parser.add_argument("--keep", type=Path, help="where to keep the library")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        library = options.keep or Path(scratch, "library.db")
        if options.what == "search":
            measure_search(library, options.papers, options.findings)
        elif options.paths and not library.exists():
            measure_indexing(options.paths, options.sample, Path(scratch), library)
        else:
            parser.error("index needs a PATH, and a file for --keep that does not exist yet")


if __name__ == "__main__":
    main()
