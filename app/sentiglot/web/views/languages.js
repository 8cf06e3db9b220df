// Searching the languages.

import { languagePath, urlOf } from "../api.js";
import { languages, search } from "../catalogue.js";
import { choice, named, pager, textBox, tick } from "../controls.js";
import { count, counted, el, fill, table } from "../dom.js";
import { downloads, gradeBadge, heading, languageLink, ownName } from "../parts.js";
import { FORMAT_LIMITS, GRADES } from "../wording.js";

const PAGE = 25;

function download({ code, name, lexicons }) {
  const href = urlOf({ path: languagePath(code, "/download") });
  return "combined" in lexicons && el("a", { href, download: true, "aria-label": `${name} as tsv` }, "tsv");
}

const COLUMNS = [
  ["Language", null, (language) => [languageLink(language.code), " ", ownName(language)]],
  ["Code", "wide", ({ code }) => el("code", code)],
  ["Entries", "number", ({ lexicons }) => count(lexicons.combined ?? Object.values(lexicons)[0])],
  ["Grade", null, ({ grade }) => gradeBadge(grade)],
  ["Licence", "quiet", ({ open }) => (open ? "Open" : "Restricted")],
  ["File", "wide", download],
];

function guide() {
  const meaning = ([grade, words]) => {
    const number = languages.filter((language) => language.grade === grade).length;
    return [el("dt", gradeBadge(grade), ` ${counted(number, "language")}`), el("dd", words)];
  };
  return el(
    "aside.panel",
    el("h2", "What the grades mean"),
    el("dl.guide", Object.entries(GRADES).map(meaning)),
    el("h2", "Licences and files"),
    el("p", "Open: every source allows commercial use. Restricted: at least one of the ",
      "language's lexicons has a source that does not, or that states no licence."),
    el("p", "A language's page has its sources and files. For all languages in one zip file:"),
    downloads("download"),
    el("p.quiet", FORMAT_LIMITS),
  );
}

export default function view() {
  const placeholder = "German, Deutsch, de or deu";
  const query = textBox("Name, own name or code", "q", { type: "search", placeholder });
  const grade = choice("Grade", "grade", { any: "any", ...named(Object.keys(GRADES)) });
  const [open, pages] = [tick("Open licence only", "open"), pager(PAGE)];
  const [total, rows] = [el("h2", { "aria-live": "polite" }), el("div")];

  function show(state, { share }) {
    query.show(state.q);
    grade.show(state.grade);
    open.show(state.open);
    share([{ path: "languages" }, { path: "language-names" }]);
    const found = search(state.q ?? "").filter(
      (language) => (!state.grade || language.grade === state.grade) && (!state.open || language.open),
    );
    const offset = pages.offset(state);
    const none = el("p.quiet", "Try another spelling, or the ISO 639 code.");
    fill(total, counted(found.length, "language"));
    fill(rows, found.length ? table(COLUMNS, found.slice(offset, offset + PAGE)) : none);
    pages.show(found.length);
  }

  const form = el("section.panel", el("div.controls", query.node, grade.node, open.node));
  const answer = el("div.split", el("section.panel", total, rows, pages.node), guide());
  return { title: "Languages", node: [heading("Find a language"), form, answer], show };
}
