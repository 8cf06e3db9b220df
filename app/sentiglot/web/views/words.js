// Looking a word up, and browsing a lexicon.

import { change } from "../address.js";
import { languagePath, send, sendOne } from "../api.js";
import { find, languages } from "../catalogue.js";
import { choice, lexiconChoice, pager, textBox } from "../controls.js";
import { count, counted, el, fill, percent, table } from "../dom.js";
import { exampleLanguages } from "../examples.js";
import { foreign, heading, labelBadge, languageLink, scoreBar, side, signed } from "../parts.js";
import { languagePicker } from "../picker.js";
import { explained, VIAS } from "../wording.js";

const PAGE = 20;
const ORDERS = {
  strength: "Strongest",
  positive: "Most positive",
  negative: "Most negative",
  term: "By spelling",
};

function wordCard(found, language) {
  const title = el("h2.term", foreign(found.word, language));
  const top = el(
    "div.outcome",
    title,
    labelBadge(found.label),
    found.term && scoreBar(found.score),
  );
  if (!found.term)
    return [top, el("p.quiet", "The lexicon has no score for this as a whole word.")];
  const facts = Object.entries({
    "In English": found.glosses.join(", "),
    "Stored as": found.via !== "backoff" && [foreign(found.term, language), ` (${found.kind})`],
    Note: explained(VIAS, found.via),
    Confidence: percent(found.confidence),
    Support: found.support && count(found.support),
    Sources: found.sources.join(", "),
  });
  const fact = ([name, value]) => Boolean(value) && el("div", el("dt", name), el("dd", value));
  return [top, el("dl", facts.map(fact))];
}

/** Faint entries outnumber strong ones by far, so heights go by the root of the count. */
function plot(counts) {
  const [most, width] = [Math.max(...counts), 2 / counts.length];
  const bars = counts.map((number, at) => {
    const [from, middle] = [at * width - 1, (at + 0.5) * width - 1];
    const title = `${signed(from)} to ${signed(from + width)}: ${count(number)}`;
    const look = { "--height": Math.sqrt(number / most), "--strength": Math.abs(middle) };
    return el(`span.${side(middle)}`, { role: "img", title, ...look });
  });
  const sum = (part) => count(part.reduce((a, b) => a + b));
  const [below, above] = [counts.slice(0, counts.length / 2), counts.slice(counts.length / 2)];
  return [
    el("h2", "Scores"),
    el("div.plot", bars),
    el(
      "div.axis.quiet",
      ["−1", "0", "+1"].map((text) => el("span", text)),
    ),
    el(
      "p.quiet",
      `${sum(below)} below zero and ${sum(above)} from zero up. `,
      `The tallest bar is ${count(most)}; heights go by the square root.`,
    ),
  ];
}

function entryTable({ entries, language }) {
  const term = (entry) => [
    foreign(entry.term, language),
    entry.kind === "subword" && el("small.quiet", " part of a word"),
    entry.sources.includes("correction") && el("small.quiet", " corrected"),
  ];
  const columns = [
    ["Term", "term", term],
    ["In English", null, (entry) => entry.glosses.join(", ")],
    ["Confidence", "number wide quiet", (entry) => percent(entry.confidence)],
    ["Score", "number", (entry) => scoreBar(entry.score)],
  ];
  return table(columns, entries);
}

export default function view() {
  const picker = languagePicker((code) => change({ language: code, lexicon: null, word: null }));
  const search = { type: "search", maxlength: 200 };
  const word = textBox("Word", "word", { ...search, placeholder: "A word, or its start" });
  const gloss = textBox("In English", "gloss", { ...search, placeholder: "joy" });
  const [order, lexicons, pages] = [choice("Order", "order", ORDERS), lexiconChoice(), pager(PAGE)];
  const card = el("section.panel.answer.word", { hidden: true });
  const [total, rows, figure] = [el("h2", { "aria-live": "polite" }), el("div"), el("aside.panel")];
  const list = el("section.panel", total, rows, pages.node);
  const answer = el("div.split.answer", { hidden: true }, list, figure);

  async function show(state, { signal, share }) {
    const language = state.language ?? exampleLanguages()[0] ?? languages[0]?.code ?? "und";
    const { lexicon } = state;
    picker.show(language);
    lexicons.show({ language, lexicon });
    word.show(state.word);
    word.box.lang = find(language)?.tags[0] ?? "";
    gloss.show(state.gloss);
    order.show(state.order);

    const filters = { lexicon, prefix: state.word, gloss: state.gloss, order: state.order };
    const query = { ...filters, offset: pages.offset(state) || null, limit: PAGE };
    const browsing = { path: languagePath(language, "/entries"), query };
    const lookup = state.word?.trim() && {
      path: "lookup",
      query: { language, lexicon, word: state.word },
    };
    share([lookup, browsing].filter(Boolean));
    const [page, found] = await Promise.all([
      send(browsing, signal),
      lookup && sendOne(lookup, signal),
    ]);

    fill(card, found && wordCard(found, page.language));
    picker.show(page.language);
    const where = state.word || state.gloss ? " found in " : " in ";
    fill(total, counted(page.total, "entry", "entries"), where, languageLink(page.language));
    const lacksGlosses = state.gloss && !page.has_glosses;
    const advice = lacksGlosses
      ? "This lexicon has no English glosses to search."
      : "Try fewer letters.";
    fill(rows, page.total ? entryTable(page) : el("p.quiet", advice));
    fill(figure, page.total > 0 && plot(page.histogram));
    [card.hidden, figure.hidden, answer.hidden] = [!found, !page.total, false];
    pages.show(page.total);
  }

  const controls = [picker, word, gloss, order, lexicons].map((control) => control.node);
  const form = el("section.panel", el("div.controls", controls));
  return { title: "Words", node: [heading("Look a word up, or browse"), form, card, answer], show };
}
