"""The page, driven in Chromium."""

import shutil

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright

from glossator.corrections import apply_corrections
from glossator.document import Notice
from glossator.writers.page import render

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
HELD = "#card > .row"


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)  # As long as for actions: a busy machine is no fault.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def show(browser, tmp_path):
    """Open an analysis. A script's error, a breach of the policy or a request fails the test."""
    faults, contexts = [], []

    def show(analysis, **options):
        path = tmp_path / f"page {len(contexts)}.html"
        path.write_text(render(analysis), "utf-8")
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda one: one.url == path.as_uri() or faults.append(one.url))
        page.goto(path.as_uri())
        return page

    yield show
    for context in contexts:
        context.close()
    assert faults == []


def symbol(page, sentence, letter):
    around = page.locator("main [id^=s]", has_text=sentence)
    return around.locator("[data-symbol]", has_text=letter).first


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def submit(page, **fields):
    for name, value in fields.items():
        page.fill(f"#editor [name={name}]", value)
    press(page, "Apply")


def fix(page, text):
    page.locator("#panel :is(.row, .problem)", has_text=text).get_by_text("Fix").click()


def save(page, path):
    with page.expect_download() as download:
        press(page, "Save corrections")
    assert download.value.suggested_filename == "wall.corrections.toml"
    download.value.save_as(path)
    return path


def rows(analysis):
    return {s.latex: [(d.text, d.unit) for d in s.definitions] for s in analysis.symbols}


def test_pointing_shows_the_meaning_that_holds_there(show, wall):
    page = show(wall)
    for sentence, letter, meaning in [
        ("It loses", "k", "conductivity W/(m K)"),
        ("A large", "k", "rate constant 1/s"),
        ("matters", "k", "conductivity W/(m K)"),
        ("matters", "z", "No definition"),
        ("The yield", "T", "temperature K"),
    ]:
        page.keyboard.press("Escape")
        symbol(page, sentence, letter).hover()
        expect(page.locator(HELD)).to_contain_text(meaning)
    page.locator(f"{HELD} a").click()
    expect(page.locator(":target")).to_contain_text("is the temperature")
    expect(page.locator("#card")).to_be_hidden()


def test_the_nomenclature_holds_outside_the_chapter_that_says_otherwise(show, analyse):
    text = "# A\n\nSay $k$ is a rate.\n\nA fast $k$.\n\n# B\n\nA low $k$.\n\n# List\n\nconductivity"
    analysis = analyse(text, [("k", "conductivity", None), ("k", "rate", None)])
    [k] = analysis.symbols
    listed = replace(k.definitions[0], origin="nomenclature")
    page = show(replace(analysis, symbols=(replace(k, definitions=(listed, k.definitions[1])),)))
    symbol(page, "A low", "k").hover()
    expect(page.locator(HELD)).to_contain_text("conductivity")
    symbol(page, "A fast", "k").hover()
    expect(page.locator(HELD)).to_contain_text("rate")
    expect(page.locator("#card .others")).to_contain_text("conductivity")


def test_the_keyboard_reaches_a_symbol_and_its_definition(show, wall):
    page = show(wall)
    page.locator("[data-show]").last.focus()
    page.keyboard.press("Tab")
    expect(page.locator(HELD)).to_contain_text("conductivity")
    page.keyboard.press("Enter")
    expect(page.locator(f"{HELD} a")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#card")).to_be_hidden()
    page.keyboard.press("Tab")
    expect(page.locator(HELD)).to_contain_text("capacity")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_contain_text("The wall has")


def test_search_finds_meanings_names_and_units(show, wall):
    page = show(wall)
    page.keyboard.press("/")
    expect(page.locator("#search")).to_be_focused()
    for query, name in [("RATE const", "k"), ("c_p", "cp"), ("w/(m", "k"), ("t", "T")]:
        page.fill("#search", query)
        expect(page.locator("#symbols .name:visible")).to_have_text([name])
    page.fill("#search", "insulate")
    expect(page.locator("#nothing")).to_be_visible()
    press(page, "Problems")
    expect(page.locator(".problem")).to_be_visible()


def test_a_japanese_paper_on_a_dark_phone(show, japanese):
    page = show(japanese, color_scheme="dark", **PHONE)
    page.locator(".display [data-symbol]", has_text="k").tap()
    expect(page.locator(HELD)).to_contain_text("壁の熱伝導率")
    expect(page.locator("#card")).to_be_in_viewport(ratio=1)
    page.locator("mark").tap()
    expect(page.locator("#card")).to_be_hidden()
    expect(page.locator(".problem")).to_be_in_viewport()
    expect(page.locator("body")).to_have_css("background-color", "rgb(27, 28, 30)")


def test_a_long_equation_wraps_on_a_phone(show, analyse):
    page = show(analyse("$$y = " + " + ".join(["a b c"] * 30) + " + z$$"), **PHONE)
    expect(page.locator("main [data-symbol]").last).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_print_has_every_list_and_no_controls(show, wall):
    page = show(wall)
    page.emulate_media(media="print")
    expect(page.locator("#views h2:visible")).to_have_text(["Symbols", "Equations", "Problems"])
    expect(page.locator(":is(button, input):visible")).to_have_count(0)


def test_changes_are_saved_as_a_file_that_applies(show, wall, tmp_path):
    page = show(wall)
    symbol(page, "The wall has", "cp").click()
    page.locator("#card").get_by_text("Fix").click()
    submit(page, text="heat capacity", unit=r"J/(kg $^\circ$C)")
    fix(page, "rate constant")
    press(page, "Reject")
    symbol(page, "A large", "k").click()
    expect(page.locator(HELD)).to_contain_text("conductivity")
    press(page, "Add a symbol")
    submit(page, symbol="$z$", text='the "wall\'s" 高さ \\ <b>')
    press(page, "Problems")
    fix(page, "the wall cracks")
    submit(page, problem="the wall cracks")
    page.locator("main [id^=s]", has_text="The yield").select_text()
    press(page, "Add the selected text as a problem")
    submit(page)
    expect(page.locator("#count")).to_have_text("5 changes, not saved")

    corrected = apply_corrections(wall, save(page, tmp_path / "saved.toml"))
    assert corrected.warnings == ()
    assert rows(corrected) == rows(wall) | {
        "c_{p}": [("heat capacity", r"J/(kg $^\circ$C)")],
        "k": [("conductivity", "W/(m K)")],
        "z": [('the "wall\'s" 高さ \\ <b>', None)],
    }
    contents = [problem.content for problem in corrected.problems]
    assert contents == ["the wall cracks", "The yield is poor at high $T$."]


def test_saving_again_keeps_earlier_corrections(show, wall, tmp_path):
    (tmp_path / "old.toml").write_text(
        "[[correction]]\nsymbol = 'x'\nreject = true\n"
        "[[correction]]\nsymbol = '\\beta'\ntext = 'gone from this version'\n"
        "[[correction]]\nsymbol = 'c_p'\nwas = 'capacity'\ntext = 'heat capacity'\n"
    )
    page = show(apply_corrections(wall, tmp_path / "old.toml"))
    fix(page, "heat capacity")
    submit(page, text="specific heat")
    press(page, "Problems")
    fix(page, "the wall cracks")
    press(page, "Reject")

    corrected = apply_corrections(wall, save(page, tmp_path / "new.toml"))
    assert "x" not in rows(corrected)
    assert rows(corrected)["c_{p}"] == [("specific heat", None)]
    assert corrected.problems == ()
    [warning] = corrected.warnings
    assert r"\beta" in warning.message


def test_changes_outlive_a_reload_and_can_be_undone(show, wall):
    page = show(wall)
    page.on("dialog", lambda dialog: dialog.accept())
    fix(page, "temperature")
    submit(page, text="wall temperature")
    fix(page, "wall temperature")
    press(page, "Not a symbol")
    page.reload()
    expect(page.locator(".entry.rejected .text")).to_have_text("wall temperature")
    press(page, "Undo")
    press(page, "Undo")
    symbol(page, "The yield", "T").hover()
    expect(page.locator(f"{HELD} .text")).to_have_text("temperature")
    expect(page.locator("#saving")).to_be_hidden()


def test_markup_in_a_paper_stays_text(show, analyse, tmp_path):
    markup = "\"'></title></script><u onclick=x>{{ 1 }}</u><!--"
    typed = "".join(f"\\{c}" if c in "<>" else c for c in markup)
    text = f"# {typed}\n\nSo $k$ is {typed} in $\\text{{<u>x</u>}}$."
    analysis = analyse(text, [("k", markup, markup)], [(markup, markup)], title=markup)
    (tmp_path / "old.toml").write_text(f"[[correction]]\nsymbol = 'k'\nvalue = '''{markup}'''")
    analysis = replace(analysis, warnings=(Notice(markup),))
    page = show(apply_corrections(analysis, tmp_path / "old.toml"))
    symbol(page, "So", "k").click()
    expect(page.locator(f"{HELD} > span")).to_have_text([markup] * 3)
    expect(page.locator("u, [onclick]")).to_have_count(0)
    assert page.title() == markup
    policy = page.get_attribute("[http-equiv]", "content")
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy
