
// The side panel: its views, the search, and the reader's place in the contents.

const search = byId("search");
const ITEM = ".entry, .equation, .problem, #contents a";
const WIDE = matchMedia("(min-width: 60rem)");

/** Case, width and LaTeX's marks do not count: "cp" finds c_{p}, and "rho" finds ρ. */
const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/[\\{}_^$]/g, "");

function wordsOf(item) {
  const shown = all(".name, .text, .unit, .value, .content, .solution > div, .maths, b", item);
  const typed = all(".row", item).map((row) => row.dataset.unit);
  const texts = (shown.length ? shown : [item]).map((part) => part.textContent);
  return folded([item.dataset.latex, item.dataset.spelled, ...typed, ...texts].join(" "));
}

function filter() {
  const view = byId(document.body.dataset.view);
  const query = folded(search.value).trim();
  const items = all(ITEM, view);
  // One letter is in nearly every meaning, so it is taken for a symbol's name.
  const byName = view.id === "symbols" && /^[a-zα-ω]$/.test(query);
  const matches = (item) => {
    const words = byName ? folded(one(".name", item).textContent) : wordsOf(item);
    return query.split(/\s+/).every((word) => words.includes(word));
  };
  for (const missed of all(".missed")) missed.classList.remove("missed");
  const misses = query ? items.filter((item) => !matches(item)) : [];
  for (const item of misses) item.classList.add("missed");
  byId("panel").classList.toggle("searching", Boolean(query));
  byId("nothing").hidden = !query || misses.length < items.length;
}

function show(view, open) {
  document.body.dataset.view = view;
  document.body.classList.toggle("open", open);
  for (const tab of all("[data-show]")) tab.ariaPressed = tab.dataset.show === view && (open || WIDE.matches);
  search.placeholder = view === "symbols" ? "Search symbols, meanings, units" : `Search ${view}`;
  filter();
}

const closePanel = () => show(document.body.dataset.view, false);

search.addEventListener("input", filter);
WIDE.addEventListener("change", closePanel);
matchMedia("(min-width: 84rem)").addEventListener("change", () => {
  if (document.body.dataset.view === "contents") show(all("[data-show]")[1].dataset.show, false);
});

document.addEventListener("click", ({ target, detail }) => {
  const tab = target.closest("[data-show]");
  const mark = target.closest("mark:not(.rejected)");
  if (tab) {
    show(tab.dataset.show, WIDE.matches || tab.ariaPressed !== "true");
    byId("views").scrollTop = 0;
    if (!detail) search.focus(); // By keyboard, the whole paper lies between the tab and its view.
  } else if (target.closest("#close, a[href^='#']")) {
    closePanel();
  } else if (mark && !target.closest(SYMBOL) && getSelection().isCollapsed) {
    search.value = "";
    show("problems", true);
    byId(`problem${mark.dataset.problem}`).scrollIntoView({ block: "start" });
  }
});

document.addEventListener("keydown", (event) => {
  if (event.target.closest("dialog")) return;
  if (event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    show(document.body.dataset.view, true);
    search.select();
    search.focus();
  } else if (event.key === "Escape") {
    closePanel();
  }
});

const links = all("#contents a");

function markPlace() {
  // Parts that are off screen are not laid out, and asking about a heading in one would do so.
  const passed = (element) => element.getBoundingClientRect().top < innerHeight / 3;
  const current = links.findLast((link) => {
    const heading = byId(link.hash.slice(1));
    const part = heading.closest(".part");
    return passed(part) && (part.getBoundingClientRect().bottom < 0 || passed(heading));
  });
  if (current?.ariaCurrent) return;
  for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  if (current?.offsetParent && getComputedStyle(byId("contents")).position === "fixed") {
    byId("contents").scrollTop = current.offsetTop - innerHeight / 2;
  }
}

let resting = 0;
addEventListener("scroll", () => {
  clearTimeout(resting);
  resting = setTimeout(markPlace, 100);
});

closePanel();
