// Scoring a text, by one method or by all.

import { change, link } from "../address.js";
import { languagePath, send, sendOne } from "../api.js";
import { find } from "../catalogue.js";
import { choice, lexiconChoice, named, textBox, tick } from "../controls.js";
import { el, fill, percent } from "../dom.js";
import { EXAMPLES, exampleLanguages } from "../examples.js";
import { legend, markedText, matchTables } from "../marks.js";
import { gradeBadge, heading, labelBadge, languageLink, scoreBar } from "../parts.js";
import { languagePicker } from "../picker.js";
import { explained, GRADES, METHODS } from "../wording.js";

// These need no fitted model, so every lexicon has them.
const EVERYWHERE = ["auto", "weighted", "count", "rule"];

function scoring({ text, language, lexicon, method }) {
  const body = { texts: [text], language, lexicon, method, explain: true, offsets: "utf16" };
  return { path: "score", body };
}

const outcome = (result) => [
  labelBadge(result.label),
  scoreBar(result.score),
  result.abstained && el("span.quiet", "undecided"),
];

function facts(result) {
  const { grade } = find(result.language) ?? {};
  const detected = "language_confidence" in result;
  return el(
    "p.facts.quiet",
    el("span", languageLink(result.language), detected && ", detected", grade && [" ", gradeBadge(grade)]),
    el("span", { title: explained(METHODS, result.method) }, "Method ", el("b", result.method)),
    el("span", `${percent(result.coverage)} of the words known`),
  );
}

function caveat({ language, matches }) {
  const grade = find(language)?.grade;
  if (language === "und") return "Only emoji and English words count here. Choose the language.";
  if (!matches.length) return "No word here has a score. Is the language right?";
  return grade && grade !== "good" && `This lexicon is ${grade}. ${GRADES[grade]}`;
}

function comparison(state, results) {
  const card = (result) =>
    el(
      "li",
      el("h3", el("a", { href: link("score", { ...state, method: result.method }) }, result.method)),
      el("p.outcome", outcome(result)),
      markedText(state.text, result, { annotated: false }),
      el("p.quiet", explained(METHODS, result.method)),
    );
  return [el("h2", "Methods side by side"), el("ul.cards", results.map(card))];
}

export default function view() {
  let state = {};
  const cards = new Map();
  const text = textBox("Text", "text", { rows: 2, placeholder: "Paste a text" }, "textarea");
  const language = languagePicker((code) => {
    const untouched = Object.values(EXAMPLES).includes(state.text);
    switchTo(code, (untouched && EXAMPLES[code]) || state.text);
  }, { detects: true });
  const [method, lexicon] = [choice("Method", "method"), lexiconChoice()];
  const compare = tick("Compare methods", "compare");
  const verdict = el("div.verdict", { role: "status" });
  const [details, others] = [el("div"), el("section.answer")];
  const answer = el("section.panel.answer", { hidden: true }, verdict, details);

  /** A lexicon or method that the new language may lack gives way to the default. */
  function switchTo(code, text) {
    const lexicon = find(code)?.lexicons[state.lexicon] ? state.lexicon : null;
    const method = EVERYWHERE.includes(state.method) ? state.method : null;
    change({ language: code, text, lexicon, method });
  }

  async function methodsOf(code, signal) {
    if (!find(code)?.grade) return EVERYWHERE;
    if (!cards.has(code)) cards.set(code, await send({ path: languagePath(code) }, signal));
    return cards.get(code).lexicons[state.lexicon ?? "combined"]?.methods ?? EVERYWHERE;
  }

  async function show(given, { signal, share }) {
    const example = EXAMPLES[given.language ? find(given.language)?.code : exampleLanguages()[0]];
    state = { text: example ?? "", ...given };
    text.show(state.text);
    language.show(state.language);
    lexicon.show(state);
    compare.show(state.compare);
    method.show(state.method, named(cards.get(find(state.language)?.code)?.methods ?? EVERYWHERE));
    share([scoring(state)]);
    if (!state.compare || !state.text.trim()) fill(others);
    if (!state.text.trim()) return void (answer.hidden = true);

    const result = await sendOne(scoring(state), signal);
    const note = caveat(result);
    fill(verdict, el("p.outcome", outcome(result)), facts(result));
    fill(
      details,
      markedText(state.text, result),
      result.matches.length > 0 && legend(),
      note && el("p.note", note),
      matchTables(state.text, result, state.lexicon),
    );
    answer.hidden = false;

    const methods = await methodsOf(result.language, signal);
    method.show(state.method, named(methods));
    if (!state.compare) return;
    const requests = methods
      .filter((name) => name !== "auto")
      .map((name) => scoring({ ...state, language: result.language, method: name }));
    share(requests);
    fill(others, comparison(state, await Promise.all(requests.map((one) => sendOne(one, signal)))));
  }

  const examples = exampleLanguages().map((code) => {
    const onclick = () => switchTo(code, EXAMPLES[code]);
    return el("button.chip", { type: "button", onclick }, find(code).name);
  });
  const form = el(
    "section.panel",
    text.node,
    el("div.controls", language.node, method.node, lexicon.node, compare.node),
    examples.length > 0 && el("p.chips.examples", el("span.quiet", "Examples"), examples),
  );
  return { title: "Score a text", node: [heading("Positive or negative, and why?"), form, answer, others], show };
}
