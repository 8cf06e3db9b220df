// Form controls. Each writes one field of the address, and `show` reads it back.

import { change } from "./address.js";
import { find } from "./catalogue.js";
import { count, el, fill } from "./dom.js";
import { lexiconNames } from "./wording.js";

const PAUSE = 200;
const LAST_PAGE = 1e9;

export const field = (label, control) => el("label.field", el("span", label), control);

/** The address follows once the typing pauses, or the box is left. */
export function textBox(label, name, attributes = {}, tag = "input") {
  let timer = null;
  const commit = () => {
    if (timer === null) return;
    clearTimeout(timer);
    timer = null;
    // An empty text is kept, because without one the page shows its example.
    const value = tag === "input" ? box.value || null : box.value;
    if (box.isConnected) change({ [name]: value }, { typed: true });
  };
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(commit, PAUSE);
  };
  const plain = { dir: "auto", spellcheck: "false", autocomplete: "off", autocapitalize: "off" };
  const box = el(tag, { name, ...plain, ...attributes, oninput, onblur: commit });
  const show = (value = "") => {
    if (timer === null && box.value !== value) box.value = value;
  };
  return { node: field(label, box), box, show };
}

/** Options are `{value: text}` or a Map. The first is the default, which the address leaves out. */
export function choice(label, name, options = {}) {
  const onchange = () => change({ [name]: menu.selectedIndex ? menu.value : null });
  const menu = el("select", { name, onchange });
  const show = (value, offered = options) => {
    const all = new Map(offered instanceof Map ? offered : Object.entries(offered));
    if (value && !all.has(value)) all.set(value, value);
    fill(
      menu,
      [...all].map(([key, text]) => el("option", { value: key, selected: key === value }, text)),
    );
  };
  return { node: field(label, menu), show };
}

export const named = (names) => Object.fromEntries(names.map((name) => [name, name]));

export function lexiconChoice() {
  const { node, show } = choice("Lexicon", "lexicon");
  return {
    node,
    show({ language, lexicon }) {
      const names = Object.keys(find(language)?.lexicons ?? {});
      show(lexicon, lexiconNames(["combined", ...names]));
    },
  };
}

export function tick(label, name) {
  const onchange = () => change({ [name]: box.checked ? "1" : null });
  const box = el("input", { type: "checkbox", name, onchange });
  return { node: el("label.tick", box, label), show: (value) => (box.checked = Boolean(value)) };
}

export function pager(size) {
  let page = 1;
  // A disabled button would drop the keyboard's focus, so at the ends it only says that it is.
  const button = (text, step) => {
    const onclick = () => node.ariaDisabled === "true" || change({ page: page + step });
    const node = el("button", { type: "button", onclick }, text);
    return node;
  };
  const [back, forth, where] = [button("Previous", -1), button("Next", 1), el("span")];
  const node = el("div.pager", { hidden: true }, back, where, forth);
  return {
    node,
    offset(state) {
      page = Math.min(Math.max(1, Number.parseInt(state.page) || 1), LAST_PAGE);
      return (page - 1) * size;
    },
    show(total) {
      const last = Math.max(1, Math.ceil(total / size));
      if (page > last) return change({ page: last }, { typed: true });
      node.hidden = last === 1;
      [back.ariaDisabled, forth.ariaDisabled] = [page === 1, page >= last];
      fill(where, `Page ${count(page)} of ${count(last)}`);
    },
  };
}
