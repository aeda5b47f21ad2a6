// Text reaches the page only as text nodes, never as markup.

const PROBLEM_MS = 6000;
const lastSeen = new WeakMap();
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

/** Whether this data differs from what was last given for the same owner. */
export function hasChanged(owner, data) {
  const [before, now] = [lastSeen.get(owner), JSON.stringify(data)];
  lastSeen.set(owner, now);
  return before !== now;
}

/** Replace a node's children with what `draw` makes of the data, unless that is what it shows already. */
export function redraw(node, data, draw) {
  if (hasChanged(node, data)) node.replaceChildren(...draw(data));
}

export function showProblem(error) {
  const node = byId("problem");
  setText(node, error.message);
  node.hidden = false;
  clearTimeout(problemTimer);
  problemTimer = setTimeout(() => (node.hidden = true), PROBLEM_MS);
}
