// The picture of the graph, with its zoom and its highlights.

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
