// All that a chapter's tables say of one name, on a card below its score plot.

const MOST_FACTS = 30;

/** Each table's rows that hold the name. */
async function rowsNamed(chapter, name) {
  const names = [...new Set(chapter.lists.flatMap((list) => (list.names.includes(name) ? list.tables : [])))];
  const read = async (title) => {
    const table = await readTable(`tables/${chapter.page}/${title}.csv`, name);
    const headed = table.rows.filter((row) => row[0] === name);
    return { ...table, title, rows: headed.length ? headed : table.rows.filter((row) => row.includes(name)) };
  };
  return (await Promise.all(names.map(read))).filter(({ rows }) => rows.length);
}

function factList({ columns, numeric, rows: [row] }, name) {
  const facts = columns.map((column, at) => make("div", {}, make("dt", {}, column), make("dd", {}, cellText(row[at], numeric[at]))));
  const shown = facts.slice(row[0] === name ? 1 : 0, MOST_FACTS + 1);
  const rest = columns.length > MOST_FACTS + 1 ? [say("site.first_columns", { shown: MOST_FACTS + 1, total: columns.length })] : [];
  return [make("dl", {}, ...shown), ...rest];
}

async function cardSection(chapter, table, name) {
  if (table.title === chapter.means?.table) return meansCharts(chapter.means, table.rows[0].slice(1).map(Number));
  const content = table.rows.length > 1 ? [await tableBrowser(table)] : factList(table, name);
  return [make("b", {}, table.title.replaceAll("_", " ")), ...content];
}

function closeCard(article) {
  article.querySelector(".card")?.remove();
  article.querySelector(".widget.scores")?.dispatchEvent(new CustomEvent("light"));
}

/** Shows the card, and lights the sample up if it is one. Returns what to scroll to. */
async function lookUp(page, asked) {
  const title = document.getElementById(`${page}-top`);
  const chapter = (await namesByChapter()).find((one) => one.page === page);
  if (!title) return;
  let [name, tables] = [asked, chapter ? await rowsNamed(chapter, asked) : []];
  const isOtherName = tables.length === 1 && tables[0].rows.length === 1 && !tables[0].numeric[0] && tables[0].rows[0][0] !== asked;
  if (isOtherName) tables = await rowsNamed(chapter, (name = tables[0].rows[0][0])); // as a gene's id is
  const leads = ({ title }) => ["sample_metadata", chapter.means?.table].includes(title);
  tables.sort((a, b) => leads(b) - leads(a));
  const sections = await Promise.all(tables.map((table) => cardSection(chapter, table, name)));

  const article = title.closest("article");
  const close = make("button", { className: "small", onclick: () => closeCard(article) }, say("site.close"));
  const head = make("header", {}, make("mark", {}, name), close);
  const card = make("section", { className: "card", ariaLabel: name, tabIndex: -1 }, head, ...sections.flat());
  if (!tables.length) card.append(say("site.no_rows"));
  closeCard(article);

  const plot = article.querySelector(".widget.scores");
  (plot?.closest("figure") ?? title).after(card);
  const light = new CustomEvent("light", { cancelable: true, detail: { name, tables } });
  const isLit = plot && !plot.dispatchEvent(light);
  return isLit ? plot.querySelector(".plot") : card;
}
