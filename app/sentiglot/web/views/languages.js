// Searching the languages.

import { languagePath, send, urlOf } from "../api.js";
import { languages, search } from "../catalogue.js";
import { choice, named, pager, textBox, tick } from "../controls.js";
import { count, counted, el, fill, table } from "../dom.js";
import { downloads, formatNotes, loadFormats } from "../downloads.js";
import { gradeBadge, heading, languageLink, ownName } from "../parts.js";
import { GRADES } from "../wording.js";

const PAGE = 25;

// The languages that have open lexicons, by code, and with those lexicons alone.
let openOnes;

function licence({ code, open }) {
  if (open) return "Open";
  return openOnes.has(code) ? "Partly open" : "Restricted";
}

/** With `open`, sizes and files are those of the open lexicons. */
function columns(open) {
  const lexiconsOf = (language) => (open ? openOnes.get(language.code) : language).lexicons;
  const size = (lexicons) => count(lexicons.combined ?? Object.values(lexicons)[0]);
  const file = (language) => {
    const href = urlOf({ path: languagePath(language.code, "/download"), query: { open } });
    const attributes = { href, download: true, "aria-label": `${language.name} as tsv` };
    return "combined" in lexiconsOf(language) && el("a", attributes, "tsv");
  };
  return [
    ["Language", null, (language) => [languageLink(language.code), " ", ownName(language)]],
    ["Code", "wide", ({ code }) => el("code", code)],
    ["Entries", "number wide", (language) => size(lexiconsOf(language))],
    ["Grade", null, ({ grade }) => gradeBadge(grade)],
    ["Licence", "quiet licence", licence],
    ["File", "wide", file],
  ];
}

function guide(open) {
  const meaning = ([grade, words]) => {
    const number = languages.filter((language) => language.grade === grade).length;
    return [el("dt", gradeBadge(grade), ` ${counted(number, "language")}`), el("dd", words)];
  };
  const which = open
    ? `the ${counted(openOnes.size, "language")} with an open licence`
    : `all ${counted(languages.length, "language")}`;
  return [
    el("h2", "What the grades mean"),
    el("dl.guide", Object.entries(GRADES).map(meaning)),
    el("h2", "Licences and files"),
    el(
      "p",
      "Open: every source allows commercial use. Restricted: a source does not, or states ",
      "no licence. Partly open: only some of the language's lexicons are open.",
    ),
    el("p", `A language's page has its sources and files. For ${which} in one zip file:`),
    downloads("download", { open }),
    formatNotes(),
  ];
}

export default function view() {
  const placeholder = "German, Deutsch, de or deu";
  const query = textBox("Name, own name or code", "q", { type: "search", placeholder });
  const grade = choice("Grade", "grade", { any: "any", ...named(Object.keys(GRADES)) });
  const [onlyOpen, pages] = [tick("Open licence only", "open"), pager(PAGE)];
  const [total, rows, aside] = [el("h2", { "aria-live": "polite" }), el("div"), el("aside.panel")];
  const answer = el(
    "div.split.answer",
    { hidden: true },
    el("section.panel", total, rows, pages.node),
    aside,
  );

  async function show(state, { signal, share }) {
    query.show(state.q);
    grade.show(state.grade);
    onlyOpen.show(state.open);
    const open = state.open ? true : null;
    share([{ path: "languages", query: { open } }, { path: "language-names" }]);
    if (!openOnes) {
      const request = { path: "languages", query: { open: true } };
      const [list] = await Promise.all([send(request, signal), loadFormats(signal)]);
      openOnes = new Map(list.languages.map((language) => [language.code, language]));
    }
    const found = search(state.q ?? "")
      .filter((language) => !state.grade || language.grade === state.grade)
      .filter((language) => !open || openOnes.has(language.code));
    const offset = pages.offset(state);
    const none = el("p.quiet", "Try another spelling, or the ISO 639 code.");
    fill(total, counted(found.length, "language"));
    fill(rows, found.length ? table(columns(open), found.slice(offset, offset + PAGE)) : none);
    fill(aside, guide(open));
    answer.hidden = false;
    pages.show(found.length);
  }

  const form = el("section.panel", el("div.controls", query.node, grade.node, onlyOpen.node));
  return { title: "Languages", node: [heading("Find a language"), form, answer], show };
}
