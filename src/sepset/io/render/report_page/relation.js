// The plot of a relation. The library has binned the rows.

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
