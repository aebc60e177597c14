
// Which of a symbol's meanings holds at a place.

const rowsOf = (entry) => all(".row:not(.rejected)", entry);

/** The rows of a glossary entry, led by the one that holds in sentence `at`. */
function rowsAt(entry, at, inEquation) {
  const here = sentenceAt(at);
  const rank = (row) => {
    if ("everywhere" in row.dataset) return [3, 0];
    const distance = row.dataset.at - at;
    const shares = (part) => here.closest(part).contains(sentenceAt(row.dataset.at));
    const later = distance > 0;
    if (!distance) return [0, 0];
    // An equation is explained after it stands, and a symbol in prose before.
    if (shares(".passage")) return [later === inEquation ? 1 : 1.5, Math.abs(distance)];
    if (shares(".chapter")) return [later ? 4 : 2, Math.abs(distance)];
    return [later ? 6 : 5, Math.abs(distance)];
  };
  return rowsOf(entry)
    .map((row) => ({ row, rank: rank(row) }))
    .sort((a, b) => a.rank[0] - b.rank[0] || a.rank[1] - b.rank[1])
    .map(({ row }) => row);
}
