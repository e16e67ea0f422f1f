// The sections that do not change, and the start of the page.

function doubtText() {
  if (!run.data || edges.length === 0) return "";
  if (!learned.bootstrap?.replicates) {
    return "There was no bootstrap, so this page cannot show which edges and directions are stable.";
  }
  return `Found again in at least half of the resamples: ${picture.stable}.`;
}

function showSummary() {
  const parts = [counted(new Set(picture.drawn_as ?? names).size, "variable"), counted(edges.length, "edge")];
  if (run.data) parts.push(counted(run.data.rows, "row"));
  if (learned.bootstrap) parts.push(counted(learned.bootstrap.replicates, "resample"));
  byId("summary").append([picture.title, ...parts].join(" · "));
  byId("doubt").append(doubtText());
  byId("key").hidden = !picture.key;
  if (picture.key) byId("key").append(svgOf(picture.key));
}

function showWarnings() {
  const warnings = new Set([
    ...(learned.finished === false ? ["The search was stopped early: the graph is unfinished."] : []),
    ...(learned.legal === false ? ["The tests contradict each other, so the graph breaks the rules of its class."] : []),
    ...(run.warnings ?? []),
    ...(run.data?.warnings ?? []),
    ...(learned.objections ?? []).map((text) => `The data speak against the knowledge: ${text}`),
    ...(learned.untiered?.length ? [`In no tier: ${learned.untiered.join(", ")}.`] : []),
  ]);
  byId("warnings").hidden = warnings.size === 0;
  byId("warnings").append(element("h2", {}, "Warnings"), bullets([...warnings]));
}

const COLUMN_NOTES = {
  Correlation: "The partial correlation of the two: for A → B, given the other predictors of B.",
  Association: "Its counterpart for unordered categories, from 0 to 1 and without a sign.",
  "95% interval": "From the resamples. It takes the graph as given, though the same rows chose it.",
  Joined: "The share of bootstrap resamples whose graph joins the two by an edge of any type.",
  Arrowhead: "The share whose graph has the same arrowhead there; of two, the rarer.",
  "Loss of fit": "How much the penalised log-likelihood falls without the edge.",
  "Largest p": "The weakest evidence of dependence among the tests of the pair.",
  "Possible types": "The types that the edge has in the graphs that no data can tell from this one.",
};

function showTables() {
  const support = { title: "Joined", value: (r) => r.support, show: (r) => percent(r.support) };
  const table = sortableTable([
    { title: "Edge", value: pairText, show: pairButton },
    { title: "Correlation", value: (r) => r.correlation, show: (r) => fixed(r.correlation) },
    { title: "Association", value: (r) => r.association, show: (r) => fixed(r.association) },
    { title: "95% interval", value: (r) => r[`${sizeKey(r)}_lower`], show: intervalText },
    support,
    { title: "Arrowhead", value: (r) => r.heads,
      show: (r) => `${percent(r.heads)}${r.doubtful ? " (doubtful)" : ""}` },
    { title: "Loss of fit", value: (r) => r.strength?.score_loss,
      show: (r) => rounded(r.strength.score_loss) },
    { title: "Largest p", value: (r) => r.strength?.log_p, show: (r) => pText(r.strength) },
    { title: "Possible types", value: (r) => classTypes(r, (type) => GLYPHS[type]) },
    { title: "Direction from", value: (r) => (r.assumed ? "assumed" : sentences(r.oriented_by) || null),
      className: "prose" },
  ], edges);
  const titles = [...table.querySelectorAll("th")].map(({ textContent }) => textContent);
  const notes = Object.entries(COLUMN_NOTES).filter(([title]) => titles.includes(title));
  const help = element("details", {}, element("summary", {}, "What the columns mean"), definitions(notes));
  byId("edges").append(...(edges.length ? [help, filterFor(table), table] : [paragraph("There are none.")]));

  const found = absent.filter((r) => r.support > 0).sort((x, y) => y.support - x.support);
  const others = sortableTable([
    { title: "Pair", value: pairText, show: pairButton },
    support,
    { title: "p-value", value: (r) => r.p, show: pText },
    { title: "Given", value: (r) => r.given && setText(r.given), className: "prose" },
  ], found);
  byId("absent").hidden = found.length === 0;
  byId("absent").append(filterFor(others), others);
}

function showData({ covariance, rows, filtered_rows, missing, columns, left_out, notes }) {
  byId("data").hidden = false;
  byId("data").append(
    definitions([
      ["Rows", `${rows}${covariance ? ", as a covariance matrix" : ""}`],
      ["Rows filtered out", filtered_rows || null],
      ["Missing cells", missing],
      ["Left out", left_out.map(({ name, reason }) => `${name} (${reason})`).join(", ")],
      ["Notes", notes.length ? bullets(notes) : null],
    ]),
    sortableTable([
      { title: "Column", value: (c) => c.name },
      { title: "Type", value: (c) => `${c.type} (${c.reason})` },
      { title: "Levels", value: (c) => c.levels || null },
      { title: "Missing", value: (c) => c.missing || null },
      { title: "Transform", value: (c) => (c.transform === "none" ? null : c.transform) },
    ], columns));
}

function showRun() {
  const { command, ...settings } = run;
  if (command) byId("run").append(paragraph("This command repeats it:"), element("pre", {}, command));
  byId("run").append(definitions(Object.entries(settings)
    .filter(([, value]) => typeof value !== "object")
    .map(([key, value]) => [key.replaceAll("_", " "), key === "seconds" ? rounded(value) : value])));
  const overruled = (learned.overruled ?? []).map(({ triple: [a, b, c], triplex }) =>
    `the tests ${triplex ? "ask for" : "rule out"} arrows that meet at ${b}, between ${a} and ${c}`);
  if (overruled.length) {
    const title = `No graph agrees with all the tests, so this one overrules them in ${counted(overruled.length, "place")}`;
    byId("run").append(element("details", {}, element("summary", {}, title), bullets(overruled)));
  }
}

showSummary();
showWarnings();
setUpMenus();
showTables();
if (run.data) showData(run.data);
showRun();
showPicture();
