// Draws over the game's pictures: what can be tapped, what a choice would do, and what has changed.
import { all, element } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
export const squareNamed = (name) => document.querySelector(`#panels [data-square="${CSS.escape(name)}"]`);

function drawn(tag, attributes, text = "") {
  const shape = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  return shape;
}

// In its picture's own units.
function boxOf(square) {
  const [box, scale] = [square.getBoundingClientRect(), square.ownerSVGElement.getScreenCTM()];
  const [x, y, width, height] = [(box.x - scale.e) / scale.a, (box.y - scale.f) / scale.d, box.width / scale.a, box.height / scale.d];
  return { x, y, width, height, middle: [x + width / 2, y + height / 2] };
}

const frame = (look) => ({ x, y, width, height }) => [drawn("rect", { class: look, x: x + 1.5, y: y + 1.5, width: width - 3, height: height - 3, rx: 5 })];
const corner = ({ x, y }) => [drawn("path", { class: "news", d: `M${x} ${y}h11l-11 11Z` })];

const badge = (text) => ({ y, height, middle: [x] }) => {
  const width = 7 + 6 * text.length;
  return [drawn("rect", { class: "plate", x: x - width / 2, y: y + height - 14, width, height: 13, rx: 4 }), drawn("text", { x, y: y + height - 7.5 }, text)];
};

const arrowFrom = (start) => ({ middle: [x, y] }) => {
  const [fromX, fromY] = boxOf(start).middle;
  const [length, angle] = [Math.hypot(x - fromX, y - fromY) - 6, (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI];
  const path = { d: `M14 0H${length}m-7 -5l7 5l-7 5`, transform: `translate(${fromX} ${fromY}) rotate(${angle})` };
  return length > 14 ? [drawn("path", { ...path, class: "halo" }), drawn("path", { ...path, class: "arrow" })] : [];
};

// `badges` and `outcome` hold a few characters by square. An arrow goes from `actor` to each of `aims`.
export function draw({ badges = {}, outcome = {}, actor = "", aims = [] }) {
  all(".overlay").forEach((each) => each.remove());
  const start = actor && squareNamed(actor);
  const named = (names, shapesFor) => names.map((name) => [squareNamed(name), shapesFor(name)]);
  const texts = { ...badges, ...outcome };
  const layers = [
    ...all("svg .tappable").map((square) => [square, frame(square.matches(".marked") ? "open" : "faint")]),
    ...named(Object.keys(outcome), () => frame("outcome")),
    ...named(start ? aims : [], () => arrowFrom(start)),
    ...named(Object.keys(texts).filter((name) => texts[name]), (name) => badge(texts[name])),
    ...all("svg .changed").map((square) => [square, corner]),
  ];
  // All is measured before any is added, so that the page is laid out once.
  for (const [picture, shapes] of layers.filter(([square]) => square).map(([square, shapesFor]) => [square.ownerSVGElement, shapesFor(boxOf(square))])) {
    (picture.querySelector(".overlay") ?? picture.appendChild(drawn("g", { class: "overlay", "aria-hidden": "true" }))).append(...shapes);
  }
}

// Scrolls just far enough to bring these out from under the desk, or down from above the screen. The first counts most.
export function reveal(targets) {
  const boxes = targets.filter(Boolean).map((each) => each.getBoundingClientRect());
  if (!boxes.length) return;
  const desk = element("desk").getBoundingClientRect();
  const floor = desk.left > 0 ? innerHeight : Math.min(innerHeight, desk.top);
  const needed = (some, from) => {
    const [top, bottom] = [Math.min(...some.map((box) => box.top)) - 8, Math.max(...some.map((box) => box.bottom)) + 8];
    return Math.min(top, Math.max(from, bottom - floor));
  };
  scrollBy(0, needed(boxes.slice(0, 1), needed(boxes, 0)));
}
