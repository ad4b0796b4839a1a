// Makes the page's long tables sort and filter, and opens and saves the whole ones.

const LONG = 10; // rows

/** The number that a cell shows; NaN if it shows none, or a code such as 007. */
function shownNumber(text) {
  const marks = DECIMAL_MARK === "." ? /[,\s%]/g : /[.\s%]/g;
  const plain = text.replace(marks, "").replace(DECIMAL_MARK, ".").replace("×10", "e").replace(/^[<>]/, "");
  const digits = plain.normalize("NFKC").replaceAll("−", "-"); // lowers the exponent
  return digits && !/^0\d/.test(digits) ? +digits : NaN;
}

/** A table that is all there keeps its own rows, with their links and formulas. */
function rowsOnThePage(table) {
  const elements = new Map();
  for (const row of table.tBodies[0].rows) elements.set([...row.cells].map((cell) => cell.textContent.trim().replace(/^–$/, "")), row);
  const rows = [...elements.keys()];
  const numeric = rows[0].map((_, at) => rows.every((row) => !row[at] || !Number.isNaN(shownNumber(row[at]))));
  for (const row of rows) row.forEach((cell, at) => numeric[at] && cell && (row[at] = shownNumber(cell)));
  return { rows, numeric, element: (row) => elements.get(row) };
}

/** Sets further numbers as the page set a column's first ones. */
function formatLike(texts) {
  const model = texts.find((text) => !Number.isNaN(shownNumber(text)) && !text.includes("×"));
  const places = model?.split(DECIMAL_MARK)[1]?.match(/^\d+/)[0].length ?? 0;
  if (model?.endsWith("%")) return numberFormat({ style: "percent", minimumFractionDigits: places, maximumFractionDigits: places });
  return places ? withDecimals(places) : inBrief;
}

async function rowsOfTheFile(table, file) {
  const shown = [...table.tBodies[0].rows];
  const heads = [...table.tHead.rows[0].cells];
  const numeric = heads.map((_, at) => shown[0].cells[at].matches(".number"));
  const formats = heads.map((_, at) => formatLike(shown.map((row) => row.cells[at].textContent)));
  const { columns, rows } = await readTable(file);
  const chosen = heads.map((head, at) => (columns[at] === head.textContent ? at : columns.indexOf(head.textContent)));
  const asOnThePage = (cell, at) => (numeric[at] && /^-?inf$/.test(cell) ? "" : cell);
  return { rows: rows.map((row) => chosen.map((at) => row[at]).map(asOnThePage)), numeric, element: (row) => rowElement(row, numeric, formats) };
}

whenReady(function longTables() {
  for (const table of all("main table")) {
    const isPlain = table.tHead?.rows.length === 1 && table.tBodies.length === 1 && !table.querySelector("[rowspan], [colspan]");
    if (!isPlain || !table.tBodies[0].rows.length) continue;
    const shown = table.tBodies[0].rows.length;
    const { file, length = shown } = table.dataset;
    if (length > shown && file) {
      makeBrowsable(table, +length, () => rowsOfTheFile(table, file));
      table.closest("figure").querySelector(".first-rows")?.remove();
    } else if (shown > LONG && +length === shown) {
      makeBrowsable(table, shown, () => rowsOnThePage(table));
    }
  }
});

addEventListener("click", async (event) => {
  const control = event.target.closest?.("[data-saves], [data-opens]");
  if (!control) return;
  const { saves, opens } = control.dataset;
  // From file://, a browser would ignore the name that the link gives its download.
  if (saves && control.href && location.protocol !== "file:") return;
  event.preventDefault();
  try {
    if (saves) return saveAs(saves.split("/").slice(1).join("-"), await parcelText(saves), "text/csv");
    const line = control.closest("p, li");
    const wasOpen = control.ariaExpanded === "true";
    const view = wasOpen ? null : await tableBrowser(await readTable(opens));
    line.view?.remove();
    for (const other of all("[data-opens]", line)) other.ariaExpanded = String(other === control && !wasOpen);
    if (view) line[line.matches("li") ? "append" : "after"]((line.view = view));
  } catch {
    control.after(` ${say("site.not_loaded")}`);
  }
});
