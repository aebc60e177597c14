
// The form that fixes, adds or rejects a row or a problem.

const editor = byId("editor");
const form = one("form", editor);
const sentenceOf = (at) => (at === undefined ? {} : { sentence: sourceOf(sentenceAt(at)) });

/** Shows the `fields` with their values, and a button for each of the `actions`. */
function ask(title, fields, actions) {
  closeCard();
  byId("editor-title").replaceChildren(...title);
  for (const input of all("input", form)) {
    input.disabled = input.parentElement.hidden = !(input.name in fields);
    input.value = fields[input.name] ?? "";
  }
  const run = (action) => (event) => {
    event.preventDefault();
    const typed = [...new FormData(form)].map(([name, value]) => [name, value.trim()]);
    const change = action?.(Object.fromEntries(typed));
    if (change) {
      correct(change);
      remember();
    }
    editor.close();
  };
  for (const name of ["apply", "reject", "drop"]) form.elements[name].hidden = !actions[name];
  for (const name of ["reject", "drop", "cancel"]) form.elements[name].onclick = run(actions[name]);
  form.onsubmit = run(actions.apply);
  byId("advice").hidden = Boolean(actions.apply);
  editor.showModal();
}

const nameOf = (entry) => one(".name", entry).cloneNode(true);
const dropping = (entry) => () => ({ id: entry.id, entry: { symbol: entry.dataset.latex, reject: true } });
const differing = (typed, old) => Object.entries(typed).filter(([key, value]) => value !== (old[key] ?? ""));

function fixRow(row) {
  const entry = row.closest(".entry");
  const { text, unit, value, at } = row.dataset;
  const change = (fields) => ({
    id: entry.id,
    row: all(".row", entry).indexOf(row),
    entry: { symbol: entry.dataset.latex, was: text, ...fields, ...sentenceOf(at) },
  });
  ask(["Fix the meaning of ", nameOf(entry)], { text, unit, value }, {
    apply: (typed) => {
      const fields = differing(typed, row.dataset);
      return fields.length ? change(Object.fromEntries(fields)) : null;
    },
    reject: () => change({ reject: true }),
    drop: dropping(entry),
  });
}

/** The entry for a symbol as it was typed, so that c_p finds c_{p}. */
function entryNamed(latex) {
  const bare = (name) => name.replace(/\\(mathrm|text|rm)\b|[{}$\s]/g, "");
  const spellings = ({ dataset }) => [dataset.latex, dataset.spelled ?? ""].map(bare);
  return all(".entry[data-latex]:not(.rejected)").find((entry) => spellings(entry).includes(bare(latex)));
}

function addRow(entry, here) {
  const apply = (typed) => {
    const target = entry ?? entryNamed(typed.symbol);
    const symbol = target?.dataset.latex ?? typed.symbol;
    const quoted = here !== undefined && folded(sentenceOf(here).sentence).includes(folded(typed.text));
    const at = quoted ? here : undefined;
    const fields = { ...Object.fromEntries(differing(typed, {})), symbol };
    return { id: target?.id ?? `added${changes.length}`, at, entry: { symbol, ...fields, ...sentenceOf(at) } };
  };
  const blank = { text: "", unit: "", value: "" };
  if (entry) ask(["Add a meaning of ", nameOf(entry)], blank, { apply, drop: dropping(entry) });
  else ask(["Add a symbol"], { symbol: "", ...blank }, { apply });
}

function fixProblem({ id, dataset: { text, at } }) {
  const change = (fields) => ({ id, entry: { problem: text, ...fields, ...sentenceOf(at) } });
  ask(["Fix a problem"], { problem: text }, {
    apply: ({ problem }) => (problem === text ? null : change({ text: problem })),
    reject: () => change({ reject: true }),
  });
}

// Pressing a button may end the selection, so the last one in the paper is kept.
let selected = null;
document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (one("main").contains(selection.anchorNode)) {
    selected = selection.isCollapsed ? null : selection.getRangeAt(0).cloneRange();
  }
});

function addProblem() {
  const parts = selected ? all(SENTENCE).filter((sentence) => selected.intersectsNode(sentence)) : [];
  const wordsIn = (sentence) => {
    const range = selected.cloneRange();
    if (!sentence.contains(range.startContainer)) range.setStart(sentence, 0);
    if (!sentence.contains(range.endContainer)) range.setEnd(sentence, sentence.childNodes.length);
    return sourceOf(range.cloneContents()).trim();
  };
  const sentence = parts.find(wordsIn);
  if (!sentence) return ask(["Add a problem"], {}, {});
  const at = numberOf(sentence);
  const apply = ({ problem }) => ({ id: `problem-${changes.length}`, at, entry: { problem, ...sentenceOf(at) } });
  ask(["Add a problem"], { problem: wordsIn(sentence) }, { apply });
}

document.addEventListener("click", ({ target }) => {
  const row = target.closest(".row");
  const inCard = card.contains(target);
  const actions = {
    fix: () => fixRow(row.original ?? row),
    add: () => (inCard ? addRow(card.entry, placeOf(owner)) : addRow(target.closest(".entry"))),
    reword: () => fixProblem(target.closest(".problem")),
    raise: addProblem,
  };
  actions[target.dataset.do]?.();
});
