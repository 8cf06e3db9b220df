// One language: its grade, its downloads and its sources.

import { link } from "../address.js";
import { languagePath, send } from "../api.js";
import { find } from "../catalogue.js";
import { count, counted, el, fill, table } from "../dom.js";
import { downloads, formatNotes, loadFormats } from "../downloads.js";
import { gradeBadge, heading, ownName } from "../parts.js";
import { explained, GRADES, LEXICONS } from "../wording.js";

function terms({ open, about }) {
  if (about.imported) return `Imported. Licence: ${about.sources[0].licence}`;
  const research = about.sources?.find(({ licence }) => licence?.endsWith("for research only"));
  if (research) return research.licence;
  return open ? "Open: CC BY-SA 4.0" : "Non-commercial: CC BY-NC-SA 4.0";
}

function quality({ code, methods, corrections, quality: measured }) {
  const grade = find(code)?.grade ?? "unmeasured";
  const { agreement, held_out_texts: texts, bible_only: bibleOnly } = measured;
  const added = Object.keys(measured.measured_without ?? {});
  const meaning = code === "eng" ? "The other languages are measured against it." : GRADES[grade];
  return el(
    "section.panel",
    el("h2", "How far to trust it ", gradeBadge(grade)),
    el("p", meaning, bibleOnly && " Its only translated text is a Bible."),
    agreement != null &&
      el(
        "p.quiet",
        `Agreement with English is ${agreement.toFixed(2)} on ${count(texts)} texts: `,
        "a correlation, where 1 is perfect and 0 is chance. It is not accuracy on tweets.",
      ),
    added.length > 0 &&
      el("p.quiet", `This was measured before these sources were added: ${added.join(", ")}.`),
    el("p.quiet", `Methods: ${methods.join(", ")}.`),
    el("p.quiet", methods.includes("contextual")
      ? "The contextual method beats the lexicon here. It needs the encoder to be installed."
      : "The contextual method is not shown to be a gain here, so auto answers in its place."),
    corrections > 0 && el("p.quiet", `This service has ${counted(corrections, "correction")}.`),
    el(
      "p.chips",
      el("a.button", { href: link("score", { language: code }) }, "Score a text"),
      el("a.button", { href: link("words", { language: code }) }, "Browse its words"),
    ),
  );
}

function lexicons(card) {
  const item = ([name, lexicon]) => {
    const href = link("words", { language: card.code, lexicon: name });
    return el(
      "li",
      el("h3", el("a", { href }, name)),
      el("p", counted(lexicon.size, "entry", "entries"), ". ", explained(LEXICONS, name)),
      el("p.quiet", terms(lexicon)),
      downloads(languagePath(card.code, "/download"), { lexicon: name }),
    );
  };
  const items = Object.entries(card.lexicons).map(item);
  return el("section", el("h2", "Downloads"), el("ul.cards", items), formatNotes());
}

function sources(card) {
  const all = Object.values(card.lexicons).flatMap(({ about }) => about.sources ?? []);
  const columns = [
    ["Source", null, (source) => source.name],
    ["Credit", "quiet", (source) => source.credit],
    ["Licence", "quiet terms", (source) => source.licence],
  ];
  return el(
    "section.panel",
    el("h2", "Sources"),
    el("p", "Credit these, and for a built lexicon “The Sentiglot authors” too."),
    table(columns, [...new Map(all.map((source) => [source.name, source])).values()]),
  );
}

export default function view() {
  const [title, body] = [heading(), el("div.answer")];

  async function show({ language }, { signal, share }) {
    if (!language) return location.replace(link("languages"));
    const known = find(language);
    fill(title, known ? [known.name, " ", ownName(known), " ", el("code", known.code)] : language);
    fill(body);
    const request = { path: languagePath(language) };
    share([request, { path: languagePath(language, "/download"), saved: true }]);
    const [card] = await Promise.all([send(request, signal), loadFormats(signal)]);
    document.title = `${card.name} · Sentiglot`;
    fill(body, quality(card), lexicons(card), sources(card));
  }

  return { title: "Language", node: [title, body], show };
}
