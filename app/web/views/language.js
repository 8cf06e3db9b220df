// One language: its grade, its downloads and its sources.

import { link } from "../address.js";
import { languagePath, send, urlOf } from "../api.js";
import { find } from "../catalogue.js";
import { count, counted, el, fill, table } from "../dom.js";
import { gradeBadge, heading, licence, ownName } from "../parts.js";
import { explained, FORMATS, GRADES, LEXICONS } from "../wording.js";

const download = (code, lexicon, format) => ({
  path: languagePath(code, "/download"),
  query: { lexicon, format },
  saved: true,
});

function quality({ code, methods, quality: measured }) {
  const grade = find(code)?.grade ?? "unmeasured";
  const { agreement, held_out_texts: texts, bible_only: bibleOnly } = measured;
  const meaning = code === "eng" ? "The other languages are measured against it." : GRADES[grade];
  return el(
    "section.panel",
    el("h2", "How far to trust it ", gradeBadge(grade)),
    el("p", meaning, bibleOnly && " Its only translated text is a Bible."),
    agreement != null &&
      el("p.quiet", `Agreement with English is ${agreement.toFixed(2)} on ${count(texts)} texts: `,
        "a correlation, where 1 is perfect and 0 is chance. It is not accuracy on tweets."),
    el("p.quiet", `Methods: ${methods.join(", ")}.`),
    el(
      "p.examples",
      el("a.button", { href: link("score", { language: code }) }, "Score a text"),
      el("a.button", { href: link("words", { language: code }) }, "Browse its words"),
    ),
  );
}

function lexicons(card) {
  const item = ([name, { size, open }]) => {
    const file = ([format, title]) =>
      el("a.chip", { href: urlOf(download(card.code, name, format)), download: true, title }, format);
    const href = link("words", { language: card.code, lexicon: name });
    return el(
      "li",
      el("h3", el("a", { href }, name)),
      el("p", `${counted(size, "entry", "entries")} · ${licence(open)}`),
      el("p.quiet", explained(LEXICONS, name)),
      el("p.examples", Object.entries(FORMATS).map(file)),
    );
  };
  return el("section", el("h2", "Downloads"), el("ul.cards", Object.entries(card.lexicons).map(item)));
}

function sources(card) {
  const all = Object.values(card.lexicons).flatMap(({ about }) => about.sources ?? []);
  const columns = [
    ["Source", null, (source) => source.name],
    ["Credit", "quiet", (source) => source.credit],
    ["Licence", null, (source) => source.licence],
  ];
  return el(
    "section.panel",
    el("h2", "Sources and licence"),
    el("p", "A bundled lexicon is under CC BY-SA 4.0 if it is open, and otherwise under ",
      "CC BY-NC-SA 4.0. Credit “The Sentiglot authors” and these sources."),
    table(columns, [...new Map(all.map((source) => [source.name, source])).values()]),
  );
}

export default function view() {
  const [title, body] = [heading(), el("div.answer")];

  async function show({ language = "und" }, { signal, share }) {
    const known = find(language);
    fill(title, known ? [known.name, " ", ownName(known), " ", el("code", known.code)] : language);
    fill(body);
    const request = { path: languagePath(language) };
    share([request, download(language, "combined", "tsv")]);
    const card = await send(request, signal);
    document.title = `${card.name} · Sentiglot`;
    fill(body, quality(card), lexicons(card), sources(card));
  }

  return { title: "Language", node: [title, body], show };
}
