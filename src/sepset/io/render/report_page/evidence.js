// The evidence on the chosen pair or node, and the menus that choose it.

function typeShares(record) {
  const shares = Object.entries(record.type_support ?? {}).filter(([, share]) => share > 0);
  shares.sort((x, y) => y[1] - x[1]);
  const lines = shares.map(([type, share]) =>
    element("div", {}, `${percent(share)} ${edgeText(record, type)}`));
  return lines.length ? element("div", {}, ...lines) : null;
}

function classTypes(record, text) {
  if (record.types === undefined) return null;
  return record.types === null ? "not determined" : record.types.map(text).join(", ");
}

function strengthText({ strength }) {
  if (known(strength?.score_loss)) return `the fit, less its penalty, is worse by ${rounded(strength.score_loss)}`;
  if (known(strength?.p)) return `the p-value is at most ${pText(strength)}, given ${setText(strength.given)}`;
  return null;
}

function sizeText(record) {
  const key = sizeKey(record);
  if (!key) return null;
  const what = key === "correlation" ? "partial correlation" : "association, from 0 to 1:";
  const interval = intervalText(record);
  return `${what} ${fixed(record[key])}${interval ? ` (95% interval ${interval})` : ""}`;
}

function headsText(record) {
  if (!known(record.heads)) return null;
  return `in ${percent(record.heads)} of the resamples${record.doubtful ? ", so the direction is doubtful" : ""}`;
}

function evidenceOf(record) {
  const replicates = learned.bootstrap?.replicates;
  const main = definitions([
    ["Size", sizeText(record)],
    ["Joined", replicates &&
      `in ${percent(record.support ?? 0)} of ${counted(replicates, "resample")}`],
    ["Arrowhead", headsText(record)],
    ["Assumed", record.assumed ? "the direction comes from the knowledge, not the data" : null],
    ["Tested given", record.given && setText(record.given)],
    ["p-value", known(record.p) ? pText(record) : null],
  ]);
  const more = definitions([
    ["Found as", typeShares(record)],
    [known(record.strength?.score_loss) ? "Without it" : "Its tests", strengthText(record)],
    ["Direction from", record.assumed ? null : sentences(record.oriented_by)],
    ["Possible types", classTypes(record, (type) => edgeText(record, type))],
  ]);
  const words = paragraph(sentences(record.explanation) || "No evidence was computed.");
  if (!record.type) return [element("h3", {}, `${pairText(record)}: no edge`), words, main, more];
  const relation = relations.get(pairKey(record.a, record.b));
  return [element("h3", {}, pairText(record)), main, ...(relation ? [relationFigure(relation)] : []), more,
          element("details", {}, element("summary", {}, "In words"), words)];
}

function choosePair(a, b) {
  [byId("x").value, byId("y").value, byId("find").value] = [a, b, ""];
  const record = records.get(pairKey(a, b)) ?? { a, b };
  byId("evidence").replaceChildren(...(past.has(a) && past.has(b) && !record.type
    ? [element("h3", {}, pairText(record)),
       paragraph("Only pairs with a variable of the present step are searched. Earlier steps repeat them.")]
    : evidenceOf(record)));
  highlight([nodeId(a), nodeId(b), `e${record.a}-${record.b}`], []);
}

function chooseNode(v) {
  [byId("x").value, byId("y").value, byId("find").value] = [v, "", v];
  const own = edges.filter(({ a, b }) => a === v || b === v);
  byId("evidence").replaceChildren(
    element("h3", {}, `${names[v]}: ${counted(own.length, "edge")}`), bullets(own.map(pairButton)));
  highlight([nodeId(v)], own.flatMap(({ a, b }) => [nodeId(a), nodeId(b), `e${a}-${b}`]));
}

function chooseNothing() {
  byId("x").value = byId("y").value = byId("find").value = "";
  byId("evidence").replaceChildren(
    paragraph("Click an edge or a node, or choose any two variables.", "quiet"));
  highlight([], []);
}

function choose(menus) {
  const nodes = [...new Set(menus.filter(({ value }) => value).map(({ value }) => Number(value)))];
  [chooseNothing, chooseNode, choosePair][nodes.length](...nodes);
  if (nodes.length) centre(...nodes);
}

function setUpMenus() {
  const order = [...names.keys()].sort((a, b) => collator.compare(names[a], names[b]));
  const pair = [byId("x"), byId("y")];
  const question = [byId("exposure"), byId("outcome")];
  for (const menu of [...pair, byId("find"), ...question]) {
    menu.append(new Option("variable…", ""), ...order.map((v) => new Option(names[v], v)));
  }
  for (const menu of question) menu.onchange = chooseEffect;
  chooseEffect();
  for (const menu of [...pair, byId("find")]) {
    menu.onchange = () => {
      // The menus keep what was picked, so that arrow keys can step past the other's variable.
      const picked = pair.map(({ value }) => value);
      choose(pair.includes(menu) ? pair : [menu]);
      if (pair.includes(menu)) [pair[0].value, pair[1].value] = picked;
    };
  }
  document.addEventListener("keydown", ({ key }) => key === "Escape" && chooseNothing());
  chooseNothing();
}
