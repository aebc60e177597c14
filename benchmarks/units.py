"""The share of the units in papers' nomenclatures that parse, and what the first one costs.

    python benchmarks/units.py PAPER...

Every spelling is printed beside its reading, so that the readings can be checked.
"""

import sys
from collections import Counter
from collections.abc import Iterable
from time import perf_counter

from glossator.document import Document
from glossator.notation import read_unit
from glossator.readers import read_document
from glossator.symbols.nomenclature import read_nomenclature


def main(documents: Iterable[Document]) -> None:
    entries = (one.definition for document in documents for one in read_nomenclature(document))
    units = Counter(entry.unit for entry in entries if entry.unit)
    if not units:
        sys.exit("No nomenclature in these papers gives a unit.")
    start = perf_counter()
    read_unit("m")
    loading = perf_counter() - start
    print("| As written | Entries | Normal form | Dimension |\n|---|---|---|---|")
    for text, count in units.most_common():
        print(f"| `{text}` | {count} | {' | '.join(read_unit(text) or ('not read', ''))} |")
    parsed = [count for text, count in units.items() if read_unit(text)]
    print(f"\nEntries: {sum(parsed)} of {units.total()} parse ({sum(parsed) / units.total():.1%})")
    print(f"Spellings: {len(parsed)} of {len(units)} parse ({len(parsed) / len(units):.1%})")
    print(f"Loading Pint for the first unit: {loading:.2f} s")


if __name__ == "__main__":
    sys.exit(main(map(read_document, sys.argv[1:])) if sys.argv[1:] else __doc__)
