// Text reaches the page only as text nodes, never as markup.

export const FRAMES_PER_SECOND = 4194304 / 70224;

const PROBLEM_MS = 6000;
const drawn = new WeakMap();
let problemTimer;

export const byId = (id) => document.getElementById(id);

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

export function button(className, onClick, ...children) {
  return Object.assign(element("button", className, ...children), { type: "button", onclick: onClick });
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Replace a node's children with what `draw` makes of the data, unless that is what it shows already. */
export function redraw(node, data, draw) {
  const key = JSON.stringify(data);
  if (drawn.get(node) === key) return false;
  drawn.set(node, key);
  node.replaceChildren(...draw(data));
  return true;
}

export function showProblem(error) {
  const node = byId("problem");
  setText(node, error.message);
  node.hidden = false;
  clearTimeout(problemTimer);
  problemTimer = setTimeout(() => (node.hidden = true), PROBLEM_MS);
}

export const count = (number) => number.toLocaleString("en");

export const shortCount = (number) =>
  number < 10000 ? count(number) : number.toLocaleString("en", { notation: "compact", maximumFractionDigits: 1 });

export function clock(seconds) {
  const whole = Math.round(seconds);
  const twoDigits = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  return `${Math.floor(whole / 3600)}:${twoDigits(whole / 60)}:${twoDigits(whole)}`;
}
