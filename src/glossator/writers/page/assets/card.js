
// The card that opens on a symbol.

const card = byId("card");
const SYMBOL = "[data-symbol]";
const GAP = 6;
let owner = null;
let pinned = false;
let timer = 0;

function placeOf(symbol) {
  const sentence = symbol.closest(SENTENCE);
  return sentence ? numberOf(sentence) : Number(symbol.closest("[data-at]").dataset.at);
}

/** A copy of a row. What it lacks comes from a row of the same meaning, such as a table's. */
function shownRow(row, rows) {
  const copy = row.cloneNode(true);
  const alike = rows.filter((other) => other.dataset.meaning === row.dataset.meaning);
  const fuller = alike.find((other) => other.dataset.unit);
  if (!row.dataset.unit && fuller && !one(".origin", row).textContent.includes("correction")) {
    one(".unit", copy).replaceWith(one(".unit", fuller).cloneNode(true));
  }
  copy.original = row;
  return copy;
}

function fillCard(symbol, entry) {
  const rows = rowsAt(entry, placeOf(symbol), Boolean(symbol.closest(".display, .equation")));
  const firstAlike = (row) => rows.find((other) => other.dataset.meaning === row.dataset.meaning);
  const [held, ...others] = rows
    .filter((row) => row === firstAlike(row))
    .map((row) => shownRow(row, rows));
  card.replaceChildren(
    one(".name", entry).cloneNode(true),
    held ?? make("div", { class: "row empty" }, "No definition was found."),
    ...(others.length ? [make("div", { class: "others" }, make("h3", {}, "Elsewhere"), ...others)] : []),
  );
  const add = make("button", { "data-do": "add" }, "Add a meaning");
  if (held) one("small", held).append(" ", add);
  else one(".row", card).append(make("small", {}, add));
  const said = all(":scope > span", held ?? card).map((part) => part.textContent);
  byId("spoken").textContent = held ? said.join(" ") : "No definition";
}

function moveCard() {
  const box = owner.closest("math").getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const left = Math.min(owner.getBoundingClientRect().left - 16, clientWidth - card.offsetWidth - GAP);
  const fitsBelow = box.bottom + card.offsetHeight + 2 * GAP < clientHeight;
  const top = fitsBelow ? box.bottom + GAP : box.top - card.offsetHeight - GAP;
  card.style.translate = `${Math.round(Math.max(GAP, left))}px ${Math.round(Math.max(GAP, top))}px`;
  if (box.bottom < 0 || box.top > clientHeight) card.style.translate = "0 -200vh";
}

function openCard(symbol, pin) {
  closeCard();
  const entry = byId(`symbol${symbol.dataset.symbol}`);
  if (entry.classList.contains("rejected")) return;
  [owner, pinned] = [symbol, pin];
  fillCard(symbol, entry);
  card.entry = entry;
  card.hidden = false;
  moveCard();
  const around = symbol.closest(".passage, .equation");
  for (const same of all(`[data-symbol="${symbol.dataset.symbol}"]`, around)) {
    same.classList.add("lit");
  }
}

function closeCard() {
  clearTimeout(timer);
  if (owner) for (const lit of all(".lit")) lit.classList.remove("lit");
  [owner, pinned, card.hidden] = [null, false, true];
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "touch") return;
  const symbol = target.closest(SYMBOL);
  clearTimeout(timer);
  // The delays let the pointer cross other symbols on its way to the card.
  if (symbol && symbol !== owner) timer = setTimeout(openCard, owner ? 120 : 40, symbol, false);
  else if (!symbol && !pinned && !card.contains(target)) timer = setTimeout(closeCard, 250);
});

document.addEventListener("click", ({ target }) => {
  const symbol = target.closest(SYMBOL);
  if (symbol) openCard(symbol, true);
  else if (!card.contains(target) || target.closest("a")) closeCard();
});

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(SYMBOL)) openCard(target, true);
  else if (!card.contains(target)) closeCard();
});

document.addEventListener("keydown", (event) => {
  if (!owner) return;
  const stops = all("a, button", card);
  const leaves = event.key === "Tab" && event.target === stops.at(event.shiftKey ? 0 : -1);
  if (event.key === "Enter" && event.target === owner) {
    event.preventDefault();
    stops[0].focus();
  } else if (event.key === "Escape" || leaves) {
    if (card.contains(event.target)) owner.focus();
    closeCard();
  }
});

document.addEventListener("scroll", () => owner && moveCard(), { capture: true, passive: true });
