"""Make docs/page.png from the example. Needs Playwright, and `chromium` on PATH.

python docs/page_picture.py
"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import glossator
from glossator.writers.page import render

DOCS = Path(__file__).resolve().parent


def main() -> None:
    analysis = glossator.read(DOCS.parent / "examples" / "stirred-tank.tex")
    number = [symbol.latex for symbol in analysis.symbols].index("E")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 800})
        page.set_content(render(analysis))
        page.locator(f'.display [data-symbol="{number}"]').first.hover()
        page.locator("#card").wait_for()
        page.screenshot(path=DOCS / "page.png")


if __name__ == "__main__":
    main()
