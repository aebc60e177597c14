"""Time `compare` and its writers on generated papers: python benchmarks/compare.py 1000 4000"""

import random
import sys
import time

from glossator.analysis import Definition, Symbol
from glossator.document import Location
from glossator.library.compare import compare
from glossator.library.compare.lexicon import lexicon
from glossator.writers.comparison import page, sheets, terminal
from glossator.writers.sheets import to_csv, to_xlsx

SYMBOLS_A_PAPER = 40
WRITERS = {
    "table": lambda found: terminal.render(found, short=True),
    "csv": lambda found: to_csv(sheets.quotes(found)),
    "xlsx": lambda found: to_xlsx(sheets.workbook(found)),
    "html": page.render,
}


def papers(count: int) -> dict[str, list[Symbol]]:
    """Half the wordings are common and half occur once, so the rows grow as the papers do."""
    chance, names, place = random.Random(count), list(lexicon().names), Location("main.tex", 1)

    def symbol(number: int) -> Symbol:
        text = chance.choice(names) + f" of part{chance.getrandbits(40)}" * (number % 2)
        meaning = Definition(text, None, None, "prose", 1, text, ((0, len(text)),), place)
        return Symbol(f"{chance.choice('ckpqTx')}_{{{number}}}", 1, (meaning,), place)

    return {f"{n}.tex": list(map(symbol, range(SYMBOLS_A_PAPER))) for n in range(count)}


def timed(name, work, given):
    start = time.perf_counter()
    result = work(given)
    print(f"  {name} {time.perf_counter() - start:.2f} s")
    return result


for count in map(int, sys.argv[1:] or (1000, 4000)):
    print(f"{count} papers")
    found = timed("compare", compare, papers(count))
    for name, write in WRITERS.items():
        timed(name, write, found)
