"""Time the PDF reader against pdfminer.six on the same files, in one run.

    pip install pdfminer.six
    python benchmarks/pdf_reader.py paper.pdf ...

Glossator goes from bytes to a finished Document; pdfminer.six only to plain text, with its
default settings. The times are CPU time, the best of `--repeats` runs each.
"""

import argparse
import io
import logging
import time
from pathlib import Path

import pypdfium2
from pdfminer.high_level import extract_text

from glossator.readers.builder import Builder
from glossator.readers.pdf import read_into


def with_glossator(data):
    builder = Builder("paper.pdf")
    read_into(builder, data, builder.source)
    builder.finish()


def with_pdfminer(data):
    extract_text(io.BytesIO(data))


def seconds(read, data):
    start = time.process_time()
    read(data)
    return time.process_time() - start


def show(name, pages, ours, theirs):
    per_page = 1000 / pages
    print(
        f"{name:32.32}{pages:6}{ours * per_page:12.1f}{theirs * per_page:12.1f}{theirs / ours:7.1f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    print(f"{'ms a page':32}{'pages':>6}{'Glossator':>12}{'pdfminer':>12}{'ratio':>7}")
    rows = []
    for path in options.paths:
        data = path.read_bytes()
        times = [
            min(seconds(read, data) for _ in range(options.repeats))
            for read in (with_glossator, with_pdfminer)
        ]
        rows.append((len(pypdfium2.PdfDocument(data)), *times))
        show(str(path)[-31:], *rows[-1])
    show("all", *map(sum, zip(*rows, strict=True)))


if __name__ == "__main__":
    main()
