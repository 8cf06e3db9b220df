// Building elements. A string always becomes a text node, never markup.

const [HTML, SVG] = ["http://www.w3.org/1999/xhtml", "http://www.w3.org/2000/svg"];

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `el("a.quiet", {href}, "text")`. Attributes may be left out; `on…` listens, `--…` styles. */
export const el = (name, ...children) => element(HTML, name, children);
export const svg = (name, ...children) => element(SVG, name, children);

function element(namespace, name, children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElementNS(namespace, tag);
  if (classes.length) node.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) node.style.setProperty(key, value);
    else node.setAttribute(key, value === true ? "" : value);
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of present(children)) node.append(child);
  return node;
}

/** Columns are `[heading, class, cell of a row]`. */
export function table(columns, rows) {
  const head = columns.map(([heading, kind]) => el("th", { scope: "col", class: kind }, heading));
  const line = (row) => columns.map(([, kind, cell]) => el("td", { class: kind }, cell(row)));
  const body = rows.map((row) => el("tr", line(row)));
  return el("div.scrolls", el("table", el("thead", el("tr", head)), el("tbody", body)));
}

export const count = (number) => number.toLocaleString("en");
export const counted = (number, one, many = `${one}s`) =>
  `${count(number)} ${number === 1 ? one : many}`;
export const percent = (share) => `${Math.round(100 * share)}%`;
