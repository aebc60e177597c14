const quotes = document.getElementById("quotes");
const rows = [...document.querySelectorAll("tbody tr")];

function choose(row) {
  document.querySelector(".chosen")?.classList.remove("chosen");
  quotes.hidden = !row;
  if (!row) return;
  row.classList.add("chosen");
  quotes.lastElementChild.replaceChildren(row.querySelector("template").content.cloneNode(true));
  quotes.scrollTop = 0;
}

function hasSymbol(row, typed) {
  const symbols = [...row.querySelectorAll(".symbol")];
  const bare = (latex) => latex.replace(/[\\{}$]/g, "");
  return symbols.some(({ dataset }) => dataset.symbol === typed || bare(dataset.latex) === bare(typed));
}

// As with --find, a symbol is tried first, or "T" would find nearly every wording.
function find(typed) {
  const words = typed.toLowerCase().split(/\s+/);
  const bySymbol = new Set(rows.filter((row) => typed && hasSymbol(row, typed)));
  for (const row of rows) {
    row.hidden = bySymbol.size ? !bySymbol.has(row) : !words.every((word) => row.dataset.words.includes(word));
  }
}

document.querySelector("#quantities tbody").onclick = (event) => choose(event.target.closest("tr"));
document.getElementById("close").onclick = () => choose(null);
document.getElementById("find").oninput = (event) => find(event.target.value.trim());
document.onkeydown = (event) => event.key === "Escape" && choose(null);
