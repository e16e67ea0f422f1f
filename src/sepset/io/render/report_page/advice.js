// What to adjust for. The library has answered each pair in advance.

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
