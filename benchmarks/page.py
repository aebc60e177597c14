"""Time writing the page against writing the JSON, as whole processes; then open and scroll it.

    python benchmarks/page.py PAPER...

Each time is the best of three. The browser's columns need Playwright and `chromium` on PATH.
"Open" ends with the first frame drawn. The frames are 200 of scrolling, 100 pixels each.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

SCROLL = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  await frame();
  const opened = performance.now(), frames = [];
  while (frames.length < 200) {
    const start = performance.now();
    scrollBy(0, 100);
    await frame();
    frames.push(performance.now() - start);
  }
  frames.sort((a, b) => a - b);
  return [opened, frames[100], frames[199]];
}"""


def seconds(paper: str, output: Path) -> float:
    start = perf_counter()
    command = [sys.executable, "-m", "glossator", "read", paper, "-o", output]
    subprocess.run(command, check=True, capture_output=True)
    return perf_counter() - start


def in_browser(path: Path) -> str:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(path.as_uri())
        return " | ".join(f"{time:.0f} ms" for time in page.evaluate(SCROLL))


def main(papers: list[str]) -> None:
    print("| Paper | JSON | Page | Ratio | Size | Open | Median frame | Worst frame |")
    print("|---" * 8 + "|")
    for paper in papers:
        with TemporaryDirectory() as folder:
            outputs = Path(folder, "paper.json"), Path(folder, "paper.html")
            runs = [[seconds(paper, output) for output in outputs] for _ in range(3)]
            json, page = map(min, zip(*runs, strict=True))
            size = outputs[1].stat().st_size / 1e6
            written = f"{json:.1f} s | {page:.1f} s | {page / json:.2f} | {size:.1f} MB"
            print(f"| {paper} | {written} | {in_browser(outputs[1])} |")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
