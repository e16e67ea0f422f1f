"use strict";
// Names and messages enter the page only as text nodes.

const byId = (id) => document.getElementById(id);
const learned = JSON.parse(byId("learned-json").textContent);
const picture = JSON.parse(byId("picture-json").textContent);
const run = learned.run ?? {};
const names = learned.nodes;
const numberOf = new Map(names.map((name, v) => [name, v]));
// The earlier values of a time series are drawn as their variable.
const nodeId = (v) => `n${picture.drawn_as?.[v] ?? v}`;
const collator = new Intl.Collator("en", { numeric: true });

// A record is what is known of a pair: `a` and `b` are its nodes, and `type` its edge, seen from a.
const toRecord = (entry, a, b) => ({ ...entry, a: numberOf.get(a), b: numberOf.get(b) });
const allEdges = learned.edges.map((edge, i) =>
  ({ ...toRecord(edge, edge.from, edge.to), heads: picture.head_support?.[i] }));
// Edges within the past of a time series only repeat later ones.
const past = new Set(picture.past);
const edges = allEdges.filter(({ a, b }) => !past.has(a) || !past.has(b));
const absent = (learned.pairs ?? []).map((pair) => toRecord(pair, pair.x, pair.y));
const pairKey = (a, b) => Math.min(a, b) * names.length + Math.max(a, b);
const records = new Map([...absent, ...allEdges].map((r) => [pairKey(r.a, r.b), r]));
const relations = new Map((learned.relations ?? []).map((relation) =>
  [pairKey(numberOf.get(relation.x), numberOf.get(relation.y)), relation]));

// ---- Words

const GLYPHS = {
  "->": "→", "<-": "←", "<->": "↔", "--": "—",
  "@->": "o→", "<-@": "←o", "@-@": "o—o", "@--": "o—", "--@": "—o",
};
const known = (value) => value !== undefined && value !== null;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => `${Number((100 * share).toFixed(1))}%`;
const rounded = (x) => String(Math.abs(x) >= 100 ? Math.round(x) : Number(x.toPrecision(3)));
const sentences = (text) => [text ?? []].flat().join(" ");
const edgeText = ({ a, b }, type) => `${names[a]} ${GLYPHS[type] ?? type} ${names[b]}`;
const pairText = (r) => (r.type ? edgeText(r, r.type) : `${names[r.a]} and ${names[r.b]}`);
const setText = (given) => (given.length ? given.join(", ") : "nothing");
const fixed = (x) => x.toFixed(2).replace("-", "−");
const sizeKey = (r) => ["correlation", "association"].find((key) => known(r[key]));
const intervalText = (r) => (known(r[`${sizeKey(r)}_lower`])
  ? `${fixed(r[`${sizeKey(r)}_lower`])} to ${fixed(r[`${sizeKey(r)}_upper`])}` : null);
const isInDoubt = (r) => known(r.heads) && r.heads < picture.least_firm_share;

// The logarithm holds p-values that are too small for a number.
function pText({ p, log_p }) {
  if (p >= 0.001) return rounded(p);
  if (p > 0 || !known(log_p)) return p.toExponential(1);
  return `< 1e${Math.ceil(log_p / Math.LN10)}`;
}

// ---- Elements

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(known));
  return made;
}

const paragraph = (text, className = "") => element("p", { className }, text);
const bullets = (items) => element("ul", {}, ...items.map((item) => element("li", {}, item)));

function definitions(rows) {
  const filled = rows.filter(([, value]) => known(value) && value !== "");
  return element("dl", {}, ...filled.flatMap(([term, value]) =>
    [element("dt", {}, term), element("dd", {}, value)]));
}

// Graphviz has escaped the names in it.
function svgOf(text) {
  const made = new DOMParser().parseFromString(text, "text/html").querySelector("svg");
  for (const title of made?.querySelectorAll("title") ?? []) title.remove();
  return made;
}

function pairButton(record) {
  const onclick = () => {
    choosePair(record.a, record.b);
    centre(record.a, record.b);
    byId("evidence").focus();
  };
  return element("button", { className: "link", onclick }, pairText(record));
}

// A column has a title, value(row) to sort by, and optionally show(row). Empty columns are left out.
function sortableTable(allColumns, rows) {
  const columns = allColumns.filter(({ value }) => rows.some((row) => known(value(row))));
  const cell = ({ value, show = value, className = "" }, row) =>
    element("td", { className }, known(value(row)) ? show(row) : "");
  const lines = rows.map((row) => [row, element("tr", {}, ...columns.map((c) => cell(c, row)))]);
  const body = element("tbody", {}, ...lines.map(([, line]) => line));
  const heads = columns.map(({ title, value }) => {
    const head = element("th", { scope: "col" }, element("button", { onclick: sort }, title));
    function sort() {
      const sign = head.ariaSort === "ascending" ? -1 : 1;
      for (const other of heads) other.ariaSort = null;
      head.ariaSort = sign > 0 ? "ascending" : "descending";
      lines.sort(([first], [second]) => {
        const [x, y] = [value(first), value(second)];
        if (!known(x) || !known(y)) return known(y) - known(x);
        return sign * (typeof x === "number" ? x - y : collator.compare(x, y));
      });
      body.append(...lines.map(([, line]) => line));
    }
    return head;
  });
  const table = element("table", {}, element("thead", {}, element("tr", {}, ...heads)), body);
  return element("div", { className: "rows" }, table);
}

function filterFor(table) {
  const input = element("input", { type: "search", placeholder: "Filter by name" });
  input.ariaLabel = input.placeholder;
  input.oninput = () => {
    for (const line of table.querySelectorAll("tbody tr")) {
      line.hidden = !line.cells[0].textContent.toLowerCase().includes(input.value.toLowerCase());
    }
  };
  return input;
}

// ---- The plot of a relation. The library has binned the rows.

const PLOT = { width: 340, height: 200, left: 46, right: 12, top: 8, bottom: 26 };
const SERIES = [["#0072b2", ""], ["#d55e00", "6 3"], ["#009e73", "2 3"], ["#333333", "8 3 2 3"]];

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

// Maps the range of the values, with a margin, onto from..to, and has round numbers as `ticks`.
function axis(values, from, to) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = 0.06 * (most - least) || 0.5;
  const [low, high] = [least - margin, most + margin];
  const unit = 10 ** Math.floor(Math.log10((high - low) / 7));
  const step = unit * [1, 2, 5, 10].find((times) => times * unit >= (high - low) / 7);
  const ticks = [...Array(8).keys()].map((i) => Number(((Math.ceil(low / step) + i) * step).toPrecision(12)));
  const place = (value) => from + ((value - low) / (high - low)) * (to - from);
  return Object.assign(place, { ticks: ticks.filter((tick) => tick <= high) });
}

function seriesShapes({ means, se }, [stroke, dashes], xs, y, rows, joined) {
  const points = means.map((mean, k) => `${xs[k]},${y(mean)}`).join(" ");
  const bar = (k) => ({ x1: xs[k], x2: xs[k], y1: y(means[k] - 2 * se[k]), y2: y(means[k] + 2 * se[k]) });
  return shape("g", { class: "series", stroke, fill: stroke },
    ...(joined ? [shape("polyline", { points, fill: "none", "stroke-dasharray": dashes })] : []),
    ...(se ?? []).map((_, k) => shape("line", bar(k))),
    ...means.map((mean, k) => shape("circle", { cx: xs[k], cy: y(mean), r: 3 },
      shape("title", {}, `${mean}, from ${counted(rows[k], "row")}`))));
}

function plotShapes({ at, levels, rows, series }) {
  const { width, height, left, right, top, bottom } = PLOT;
  const x = axis(at ?? [-0.3, levels.length - 0.7], left, width - right);
  const ends = series.flatMap(({ means, se }) =>
    means.flatMap((mean, k) => [-2, 2].map((times) => mean + times * (se?.[k] ?? 0))));
  const y = axis(ends, height - bottom, top);
  const isShare = known(series[0].level);
  const room = levels && Math.floor((width - left - right) / levels.length / 6.5);
  const short = (level) => (level.length > room ? `${level.slice(0, room - 1)}…` : level);
  const marks = at ? x.ticks.map((tick) => [tick, `${tick}`]) : levels.map((level, k) => [k, short(level), level]);
  const xs = (at ?? levels.map((_, k) => k)).map(x);
  return [
    ...y.ticks.filter((tick) => !isShare || (tick >= 0 && tick <= 1)).flatMap((tick) => [
      shape("line", { class: "grid", x1: left, x2: width - right, y1: y(tick), y2: y(tick) }),
      shape("text", { x: left - 5, y: y(tick) + 4, "text-anchor": "end" }, isShare ? percent(tick) : `${tick}`)]),
    ...marks.map(([tick, text, whole = text]) => shape("g", { class: "tick" }, shape("title", {}, whole),
      shape("text", { x: x(tick), y: height - 8, "text-anchor": "middle" }, text))),
    ...series.map((one, i) => seriesShapes(one, SERIES[i], xs, y, rows, at || series.length > 1)),
  ];
}

function relationFigure(relation) {
  const { x, y, given, rows, series, at } = relation;
  const column = (name) => run.data?.columns.find((c) => c.name === name) ?? {};
  const onScale = (name) => {
    const { transform = "none" } = column(name);
    return transform === "none" ? name : `${name} (${transform})`;
  };
  const what = series.length > 1 ? `Shares of ${y}`
    : known(series[0].level) ? `Share with ${y} = ${series[0].level}`
    : relation.y_is_position ? `Mean position among the levels of ${y}` : `Mean of ${onScale(y)}`;
  const legend = series.length === 1 ? [] : series.map(({ level }, i) => element("span", {},
    shape("svg", { width: 26, height: 10 }, shape("line",
      { x2: 22, y1: 5, y2: 5, stroke: SERIES[i][0], "stroke-width": 2, "stroke-dasharray": SERIES[i][1] })),
    level));
  const held = [...given, ...(relation.within_regimes ? ["the regime"] : [])];
  const caption = [
    `Each point sums up at least ${counted(Math.min(...rows), "row")}${at ? ` with similar ${x}` : ""}`,
    held.length ? `, adjusted linearly for ${held.join(", ")}.` : ", adjusted for nothing.",
    relation.levels?.length < column(x).levels ? ` Rare levels of ${x} are left out.` : "",
    series[0].se ? " Bars reach two standard errors each way." : "",
  ].join("");
  const frame = { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": `${what}, by ${x}` };
  return element("figure", {},
    element("div", { className: "y-title" }, what, ...legend),
    shape("svg", { class: "plot", ...frame }, ...plotShapes(relation)),
    element("div", { className: "x-title" }, onScale(x)),
    element("figcaption", { className: "quiet" }, caption));
}

// ---- Evidence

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
  return `in ${percent(record.heads)} of the resamples${isInDoubt(record) ? ", so the direction is doubtful" : ""}`;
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
  byId("evidence").replaceChildren(...evidenceOf(record));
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

// ---- What to adjust for. The library has answered each pair in advance.

function adviceOn(x, y) {
  const { error, exposures, reasons, assumption } = picture.advice;
  if (error) return [paragraph(`There are no adjustment sets here: ${error}.`)];
  if (x >= exposures.length) {
    return [paragraph("The report has no room for this answer. The command sepset adjust gives it.")];
  }
  const answer = exposures[x][y];
  const words = !known(answer)
    ? `By this graph, ${names[x]} has no effect on ${names[y]}: no causal path leads there.`
    : Array.isArray(answer)
      ? `Adjust for ${setText(answer.map((v) => names[v]))}.`
      : `No adjustment set gives this effect: ${reasons[answer]}`;
  const others = answer?.length
    ? [paragraph("This set aims at a precise estimate. The command sepset adjust lists the smallest.", "quiet")]
    : [];
  return [paragraph(words), ...others, paragraph(`Assumes: ${assumption}`, "quiet")];
}

function chooseEffect() {
  const picked = [byId("exposure").value, byId("outcome").value];
  if (picked.includes("") || picked[0] === picked[1]) {
    byId("advice").replaceChildren(paragraph("Choose an exposure and an outcome.", "quiet"));
    highlight([], []);
    return;
  }
  const [x, y] = picked.map(Number);
  const set = picture.advice.exposures?.[x]?.[y];
  byId("advice").replaceChildren(...adviceOn(x, y));
  highlight([nodeId(x), nodeId(y)], Array.isArray(set) ? [x, ...set].map(nodeId) : []);
}

// ---- The picture

const frame = byId("picture");
const LEGIBLE = 1; // pixels a point
const LARGEST_FIT = 1.6;
let svg = null;
let scale = 1;

// An arrowhead counts as its edge.
const partId = (part) => part?.id.replace(/-(start|end)$/, "");

function highlight(chosen, near) {
  for (const part of frame.querySelectorAll(".node:not(.extra), .edge")) {
    part.classList.toggle("chosen", chosen.includes(partId(part)));
    part.classList.toggle("near", near.includes(partId(part)));
  }
  frame.classList.toggle("spotlight", near.length > 0);
}

function scrollToMiddle({ left, right, top, bottom }) {
  const view = frame.getBoundingClientRect();
  frame.scrollBy((left + right - view.left - view.right) / 2, (top + bottom - view.top - view.bottom) / 2);
}

function zoom(wanted) {
  const [x, y] = [(frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth,
                  (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight];
  scale = Math.min(Math.max(wanted, fitScale() / 2), 4);
  svg.style.width = `${svg.viewBox.baseVal.width * scale}px`;
  svg.style.height = `${svg.viewBox.baseVal.height * scale}px`;
  frame.scrollTo(x * frame.scrollWidth - frame.clientWidth / 2,
                 y * frame.scrollHeight - frame.clientHeight / 2);
}

function fitScale() {
  const { width, height } = svg.viewBox.baseVal;
  return Math.min((frame.offsetWidth - 2) / width, (frame.offsetHeight - 2) / height, LARGEST_FIT);
}

// Brings nodes into view, large enough to read if they are close enough together.
function centre(a, b = a) {
  if (!svg) return;
  const span = () => {
    const [p, q] = [a, b].map((v) => byId(nodeId(v)).getBoundingClientRect());
    const [left, top] = [Math.min(p.left, q.left), Math.min(p.top, q.top)];
    return new DOMRect(left, top, Math.max(p.right, q.right) - left, Math.max(p.bottom, q.bottom) - top);
  };
  if (fitScale() < 0.7 * LEGIBLE) {
    const room = Math.min(frame.clientWidth / span().width, frame.clientHeight / span().height);
    zoom(Math.min(Math.max(scale, LEGIBLE), 0.9 * room * scale));
  }
  scrollToMiddle(span());
}

function setUpPointer() {
  const SLIP = 5; // pixels that a click may move
  let dragged = 0;
  frame.onpointerdown = () => (dragged = 0);
  frame.onpointermove = ({ buttons, pointerType, movementX, movementY }) => {
    if (buttons !== 1 || pointerType !== "mouse") return;
    dragged += Math.hypot(movementX, movementY);
    frame.scrollBy(-movementX, -movementY);
  };
  svg.onclick = ({ target }) => {
    if (dragged > SLIP) return;
    const nodes = partId(target.closest(".node:not(.extra), .edge"))?.slice(1).split("-").map(Number) ?? [];
    [chooseNothing, chooseNode, choosePair][nodes.length](...nodes);
  };
}

function showPicture() {
  if (!picture.svg) {
    byId("tools").hidden = true;
    frame.append(paragraph(`There is no picture: ${picture.error}.`));
    return;
  }
  svg = svgOf(picture.svg);
  // A wide, unseen copy of each line is easier to hit.
  for (const line of svg.querySelectorAll(".edge:not(.mark) > path")) {
    const halo = line.cloneNode();
    halo.classList.add("halo");
    line.before(halo);
  }
  frame.append(svg);
  byId("zoom-in").onclick = () => zoom(scale * 1.4);
  byId("zoom-out").onclick = () => zoom(scale / 1.4);
  byId("zoom-fit").onclick = () => zoom(fitScale());
  setUpPointer();
  zoom(fitScale());
}

// ---- The other sections

function doubtText() {
  if (!run.data || edges.length === 0) return "";
  if (!learned.bootstrap?.replicates) {
    return "There was no bootstrap, so this page cannot show which edges and directions are stable.";
  }
  const stable = edges.filter(({ support }) => support >= picture.least_firm_share);
  const arrows = edges.filter(({ heads, assumed }) => known(heads) && !assumed);
  const parts = [`${stable.length} of ${counted(edges.length, "edge")}`];
  if (arrows.length) {
    const which = edges.some(({ assumed }) => assumed) ? " that the knowledge did not set" : "";
    parts.push(`${arrows.filter((r) => !isInDoubt(r)).length} of ${counted(arrows.length, "direction")}${which}`);
  }
  return `Found again in at least half of the resamples: ${parts.join(", and ")}.`;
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
      show: (r) => `${percent(r.heads)}${isInDoubt(r) ? " (doubtful)" : ""}` },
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
