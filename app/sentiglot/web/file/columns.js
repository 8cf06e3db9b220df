// The form in which the user confirms how a file is read, and what each column holds.

import { methods } from "../catalogue.js";
import { field, named } from "../controls.js";
import { el, fill, table } from "../dom.js";
import { languagePicker } from "../picker.js";
import { methodNames } from "../wording.js";

// By the parameter that names the column: what it holds, and what it means to choose none.
const ROLES = {
  column: ["texts", "Choose one"],
  time: ["times", "None: no trend"],
  by: ["groups", "None"],
  language_column: ["languages", "None"],
  label_column: ["your own labels", "None"],
};
const PERIODS = { "": "Automatic", ...named(["hour", "day", "week", "month", "quarter", "year"]) };
const DATE_ORDERS = {
  "": "As the other dates tell",
  day_first: "Day first: 3 April",
  month_first: "Month first: 4 March",
};

function menu(label, name, options = {}) {
  const select = el("select", { name });
  const offer = (offered, chosen = select.value) =>
    fill(
      select,
      offered.map(([value, text]) => el("option", { value, selected: value === chosen }, text)),
    );
  offer(Object.entries(options));
  return { node: field(label, select), select, offer };
}

/** The service knows a column by its name or, where that is empty or repeated, by its number. */
function keyOf(columns, at) {
  const name = columns[at];
  return name && columns.indexOf(name) === columns.lastIndexOf(name) ? name : String(at + 1);
}

/** `reread` is called when a choice changes what the columns are, and `submit` to go on. */
export function columnsForm({ encodings }, { reread, submit }) {
  let [found, language] = [null, null];
  const roles = {};
  for (const [name, [holds]] of Object.entries(ROLES))
    roles[name] = menu(`Column of ${holds}`, name);
  roles.column.select.required = true;
  const picker = languagePicker(chooseLanguage, { detects: true });
  const zones = new Set([
    Intl.DateTimeFormat().resolvedOptions().timeZone,
    "UTC",
    ...Intl.supportedValuesOf("timeZone"),
  ]);
  const dateOrder = menu("03/04/2026 is", "date_order", DATE_ORDERS);
  const reading = el(
    "div.controls",
    { onchange: readAnew },
    menu("Encoding", "encoding", named(encodings)).node,
    field("Sheet of a workbook", el("input", { name: "sheet", placeholder: "The one that fits" })),
    el(
      "label.tick",
      el("input", { type: "checkbox", name: "no_header", value: "true" }),
      "The first row is a text too",
    ),
  );
  const scoring = el(
    "div.controls",
    menu("Method", "method", methodNames(methods)).node,
    menu("Time zone", "timezone", named([...zones])).node,
    dateOrder.node,
    roles.label_column.node,
  );
  const more = el("details", el("summary", "More options"), scoring, reading);
  const preview = el("div.preview");
  const usual = el(
    "div",
    preview,
    el(
      "div.controls",
      roles.column.node,
      roles.time.node,
      menu("Period", "every", PERIODS).node,
      roles.by.node,
    ),
    el("div.controls", picker.node, roles.language_column.node),
  );
  const button = el("button.primary", "Summarise");
  const onsubmit = (event) => {
    event.preventDefault();
    if (found) submit();
  };
  const node = el("form", { onsubmit, onchange }, usual, more, el("p", button));

  /** A language that the user names holds for every row, unless they choose a column again. */
  function chooseLanguage(code) {
    picker.show((language = code));
    if (code) roles.language_column.select.value = "";
    if (found) drawPreview();
  }

  function forgetColumns() {
    found = null;
    for (const role of Object.values(roles)) role.offer([]);
  }

  /** Read in another way, the file may have other columns. */
  function readAnew() {
    forgetColumns();
    reread();
  }

  function onchange({ target }) {
    // A path into nested records changes the columns, and may change the rows.
    if (found?.paths.includes(target.value)) reread();
    else if (found) drawPreview();
  }

  function drawPreview() {
    const column = (name, at) => {
      const role = Object.keys(ROLES).find(
        (role) => roles[role].select.value === keyOf(found.columns, at),
      );
      const heading = [role && el("b.role", ROLES[role][0]), el("bdi", name)];
      return {
        role,
        column: [
          heading,
          role ? `chosen ${role}` : "quiet",
          (row) => el("div", { dir: "auto" }, row[at]),
        ],
      };
    };
    // The chosen columns come first, so that a phone shows them.
    const rank = ({ role }) => [...Object.keys(ROLES), undefined].indexOf(role);
    const columns = found.columns.map(column).sort((a, b) => rank(a) - rank(b));
    const rows = table(
      columns.map(({ column }) => column),
      found.sample,
    );
    Object.assign(rows, { tabIndex: 0, role: "group", ariaLabel: "The first rows" });
    fill(
      preview,
      rows,
      found.notes.map((note) => el("p.quiet", note)),
    );
  }

  return {
    node,
    /** The choices, as parameters of the routes for files. */
    values: () => ({
      ...Object.fromEntries([...new FormData(node)].filter(([, value]) => value)),
      language,
    }),
    /** Offers the columns that were found. Without any, only the ways of reading are left. */
    show(columns) {
      const isFirst = !found;
      found = columns;
      [usual.hidden, scoring.hidden, button.hidden] = Array(3).fill(!found);
      if (!found) {
        forgetColumns();
        more.open = true;
        return;
      }
      const offered = found.columns.map((name, at) => [
        keyOf(found.columns, at),
        name || `Column ${at + 1}`,
      ]);
      offered.push(...found.paths.map((path) => [path, path]));
      for (const [name, role] of Object.entries(roles)) {
        const guess = found.guesses[name] == null ? "" : keyOf(found.columns, found.guesses[name]);
        const isKept = !isFirst && offered.some(([key]) => key === role.select.value);
        role.offer([["", ROLES[name][1]], ...offered], isKept ? role.select.value : guess);
      }
      picker.show(language);
      drawPreview();
    },
    focus: () => roles.column.select.focus(),
    askForDateOrder() {
      more.open = true;
      dateOrder.select.focus();
    },
  };
}
