
// The reader's changes: shown in the page, kept by the browser, and saved as a corrections file.
// A change is an entry of that file, and the place in the page that it is about.

const setup = JSON.parse(byId("corrections").textContent);
const STORE = `glossator ${setup.version} ${setup.page}`;
const changes = [];
const undoers = [];
let saved = "[]";

function toml(entries) {
  // JSON's strings are TOML's, but for one character. Between single quotes LaTeX reads as it is.
  const quoted = (value) =>
    /^[^'\p{Cc}]*\\[^'\p{Cc}]*$/u.test(value)
      ? `'${value}'`
      : JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  const line = ([key, value]) => `${key} = ${quoted(value.toWellFormed?.() ?? value)}\n`;
  const tables = entries.map((entry) => `\n[[correction]]\n${Object.entries(entry).map(line).join("")}`);
  // An entry that stands twice is read once, and it is the later one that must count.
  const last = tables.filter((table, at) => tables.lastIndexOf(table) === at);
  return `format_version = ${setup.version}\n${last.join("")}`;
}

/** Each of these changes the page, and returns what changes it back. */
function added(element, parent, before = null) {
  parent.insertBefore(element, before);
  return () => element.remove();
}

function rejected(element) {
  element.classList.add("rejected");
  return () => element.classList.remove("rejected");
}

function edited(element, edit) {
  const copy = element.cloneNode(true);
  edit(copy);
  element.replaceWith(copy);
  return () => copy.replaceWith(element);
}

const fixLine = (action, ...children) =>
  make("small", {}, ...children, " ", make("button", { "data-do": action }, "Fix"));
const linkTo = (at) => make("a", { class: "place", href: `#s${at}` }, "in the text");

function rewrite(row, entry) {
  for (const key of ["text", "unit", "value"].filter((key) => key in entry)) {
    row.dataset[key] = one(`.${key}`, row).textContent = entry[key];
  }
  if (entry.text) row.dataset.meaning = entry.text;
  one(".origin", row).textContent = "correction";
}

function newRow({ entry, at }) {
  const parts = ["text", "value", "unit"].flatMap((key) => [make("span", { class: key }), " "]);
  const place = at === undefined ? { "data-everywhere": "" } : { "data-at": at };
  const line = fixLine("fix", at === undefined ? "" : linkTo(at), " ", make("span", { class: "origin" }));
  const row = make("div", { class: "row", ...place }, ...parts, line);
  rewrite(row, { unit: "", value: "", ...entry });
  return row;
}

function changeSymbol(change) {
  const { entry, id } = change;
  const symbol = byId(id);
  if (!symbol) {
    const name = make("span", { class: "name" }, entry.symbol);
    const fresh = make("div", { class: "entry", id, "data-latex": entry.symbol }, name, newRow(change));
    return [added(fresh, byId("defined"), byId("defined").firstChild)];
  }
  const row = all(".row", symbol)[change.row];
  if (entry.reject) return [rejected(row ?? symbol)];
  if (row) return [edited(row, (copy) => rewrite(copy, entry))];
  return [added(newRow(change), symbol, one(".name", symbol).nextSibling)];
}

function changeProblem({ entry, id, at }) {
  const number = id.replace("problem", "");
  const parts = all(`[data-problem="${number}"]`);
  if (entry.reject) return [...parts, ...all(`[data-solves="${number}"]`)].map(rejected);
  const reword = (copy) => (copy.dataset.text = one(".content", copy).textContent = entry.text);
  if (entry.text) return parts.filter((part) => !part.matches("mark")).map((part) => edited(part, reword));
  const content = () => make("div", { class: "content" }, entry.problem);
  const data = { "data-problem": number, "data-text": entry.problem, "data-at": at };
  const note = make("aside", { class: "note", ...data }, make("b", {}, "Problem"), content());
  const listed = make("div", { class: "problem", id, ...data }, content(), fixLine("reword", linkTo(at)));
  return [added(listed, byId("problems")), added(note, sentenceAt(at).closest(".passage"))];
}

function correct(change) {
  undoers.push(change.entry.symbol ? changeSymbol(change) : changeProblem(change));
  changes.push(change);
}

const isUnsaved = () => JSON.stringify(changes) !== saved;

function showChanges() {
  byId("saving").hidden = !changes.length && !isUnsaved();
  byId("undo").disabled = !changes.length;
  const count = `${changes.length} change${changes.length === 1 ? "" : "s"}`;
  byId("count").textContent = `${count}, ${isUnsaved() ? "not saved" : "saved"}`;
  filter();
}

function remember() {
  showChanges();
  try {
    localStorage.setItem(STORE, JSON.stringify({ changes, saved }));
  } catch {
    // Storage may be off or full. The page still asks before it closes on unsaved changes.
  }
}

function remembered() {
  try {
    return JSON.parse(localStorage.getItem(STORE));
  } catch {
    return null;
  }
}

byId("undo").addEventListener("click", () => {
  changes.pop();
  for (const undo of undoers.pop()) undo();
  remember();
});

byId("save").addEventListener("click", () => {
  const text = toml([...setup.applied, ...changes.map((change) => change.entry)]);
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  make("a", { href, download: setup.file }).click();
  saved = JSON.stringify(changes);
  remember();
});

addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());

const before = remembered();
if (before) {
  before.changes.forEach(correct);
  saved = before.saved;
  showChanges();
}
