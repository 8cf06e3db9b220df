// A combobox over all languages, as in the ARIA authoring practices.

import { find, search } from "./catalogue.js";
import { field } from "./controls.js";
import { count, el, fill } from "./dom.js";
import { gradeBadge, ownName } from "./parts.js";

const MOST = 40;
const DETECT = { code: null, name: "Detect the language" };

/** `choose` gets a code, or with `detects` null. */
export function languagePicker(choose, { detects = false } = {}) {
  let [chosen, offered, active] = ["", [], 0];
  // Whether the user has typed or used the arrows since the list opened. Tab then picks.
  let hasMoved = false;
  const input = el("input", {
    role: "combobox",
    "aria-controls": "choices",
    "aria-autocomplete": "list",
    "aria-expanded": "false",
    placeholder: "Name or code",
    autocomplete: "off",
    spellcheck: "false",
    onclick: () => list.hidden && (input.select(), open("")),
    oninput: () => open(input.value),
    onblur: close,
    onkeydown,
  });
  const list = el("ul", {
    id: "choices",
    role: "listbox",
    "aria-label": "Languages",
    tabindex: -1,
    hidden: true,
    // The input keeps the focus, or the list would close before the click.
    onmousedown: (event) => event.preventDefault(),
  });

  function open(query) {
    const found = [...(detects && !query ? [DETECT] : []), ...search(query)];
    offered = found.slice(0, MOST);
    const rest = found.length - offered.length;
    const note = rest
      ? `Type to search ${count(rest)} more.`
      : !found.length && "No such language.";
    fill(list, offered.map(option), note && el("li.quiet", { role: "presentation" }, note));
    [list.hidden, input.ariaExpanded] = [false, true];
    hasMoved = Boolean(query);
    activate(
      query
        ? 0
        : Math.max(
            0,
            offered.findIndex((language) => language.name === chosen),
          ),
    );
  }

  function option(language, at) {
    const details = language.code && [el("code", language.code), gradeBadge(language.grade)];
    const attributes = { id: `choice-${at}`, role: "option", onclick: () => pick(language) };
    return el("li", attributes, el("span", language.name, " ", ownName(language)), details);
  }

  function activate(at) {
    active = at;
    offered.forEach((_, other) => (list.children[other].ariaSelected = other === at));
    input.setAttribute("aria-activedescendant", offered.length ? `choice-${at}` : "");
    list.children[at]?.scrollIntoView({ block: "nearest" });
  }

  function close() {
    [list.hidden, input.ariaExpanded, input.value] = [true, false, chosen];
    input.removeAttribute("aria-activedescendant");
  }

  function pick(language) {
    close();
    choose(language.code);
    input.select();
  }

  function onkeydown(event) {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      if (list.hidden) open("");
      else if (offered.length) {
        activate((active + step + offered.length) % offered.length);
        hasMoved = true;
      }
    } else if (event.key === "Escape") close();
    else if (event.key === "Enter" || (event.key === "Tab" && hasMoved)) {
      if (!list.hidden && offered.length) pick(offered[active]);
    }
  }

  return {
    node: el("div.picker", field("Language", input), list),
    show(tag) {
      const before = chosen;
      chosen = tag ? (find(tag)?.name ?? tag) : detects ? DETECT.name : "";
      if (chosen !== before) close();
    },
  };
}
