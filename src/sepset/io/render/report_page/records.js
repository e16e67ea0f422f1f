"use strict";
// What the library says of each pair of variables, and the words for it.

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
  ({ ...toRecord(edge, edge.from, edge.to), ...picture.arrowheads[i] }));
// Edges within the past of a time series only repeat later ones.
const past = new Set(picture.past);
const edges = allEdges.filter(({ a, b }) => !past.has(a) || !past.has(b));
const absent = (learned.pairs ?? []).map((pair) => toRecord(pair, pair.x, pair.y));
const pairKey = (a, b) => Math.min(a, b) * names.length + Math.max(a, b);
const records = new Map([...absent, ...allEdges].map((r) => [pairKey(r.a, r.b), r]));
const relations = new Map((learned.relations ?? []).map((relation) =>
  [pairKey(numberOf.get(relation.x), numberOf.get(relation.y)), relation]));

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

// The logarithm holds p-values that are too small for a number.
function pText({ p, log_p }) {
  if (p >= 0.001) return rounded(p);
  if (p > 0 || !known(log_p)) return p.toExponential(1);
  return `< 1e${Math.ceil(log_p / Math.LN10)}`;
}
