// Scoring a text, and comparing methods and lexicons on it.

import { change } from "../address.js";
import { sendOne } from "../api.js";
import { cardOf, find } from "../catalogue.js";
import { compareLexicons, compareMethods } from "../comparisons.js";
import { choice, lexiconChoice, textBox, tick } from "../controls.js";
import { el, fill, percent } from "../dom.js";
import { EXAMPLES, exampleLanguages } from "../examples.js";
import { legend, markedText, matchTables } from "../marks.js";
import { gradeBadge, heading, languageLink, outcome, signed } from "../parts.js";
import { parseTargets, sentenceTable, targetTable } from "../passages.js";
import { languagePicker } from "../picker.js";
import { probabilities } from "../shares.js";
import { explained, GRADES, METHODS, methodNames } from "../wording.js";

// Below this confidence, a detected language is shown as a guess.
const SURE = 0.8;

function scoring({ text, language, lexicon, method }, more = {}) {
  const body = {
    texts: [text],
    language,
    lexicon,
    method,
    explain: true,
    offsets: "utf16",
    ...more,
  };
  return { path: "score", body };
}

const isGuess = (detection) => Boolean(detection) && detection.confidence < SURE;

/** The chosen lexicon and method. One that the language lacks gives way, and `notes` says so. */
function available({ lexicon, method }, card) {
  const notes = [];
  const [names, { name }] = [Object.keys(card.lexicons), card];
  if (!names.includes(lexicon ?? "combined")) {
    const other = names.includes("combined") ? undefined : names[0];
    if (lexicon)
      notes.push(`${name} has no lexicon “${lexicon}”, so “${other ?? "combined"}” answers.`);
    lexicon = other;
  }
  const { methods } = card.lexicons[lexicon ?? "combined"];
  if (method && !methods.includes(method)) {
    const owner = lexicon ? `The lexicon “${lexicon}” of ${name}` : name;
    notes.push(`${owner} has no method “${method}”, so “auto” answers.`);
    method = undefined;
  }
  return { lexicon, method, methods, notes };
}

/** A language's grade is that of its default lexicon, and says nothing of another. */
function facts(result, detection, lexicon) {
  const grade = (lexicon ?? "combined") === "combined" && find(result.language)?.grade;
  const how = isGuess(detection) ? ", a guess" : ", detected";
  const isDetected = detection && result.language !== "und";
  return el(
    "p.facts.quiet",
    el(
      "span",
      languageLink(result.language),
      isDetected && `${how}, ${percent(detection.confidence)} sure`,
    ),
    grade && !isGuess(detection) && el("span", "Lexicon ", gradeBadge(grade)),
    el("span", { title: explained(METHODS, result.method) }, "Method ", el("b", result.method)),
    el("span", `${percent(result.coverage)} of the words known`),
  );
}

/** Offers the likeliest languages, where detection is not sure. */
function doubt(detection) {
  const candidates = [detection, ...detection.others].filter(({ language }) => language !== "und");
  const button = ({ language, confidence }) =>
    el(
      "button.chip",
      { type: "button", onclick: () => change({ language }) },
      `${find(language)?.name ?? language} ${percent(confidence)}`,
    );
  const words =
    detection.language === "und"
      ? "The text does not tell its language, so only emoji and English words count."
      : "The language is in doubt, and a wrong one can turn the verdict.";
  const advice = candidates.length ? " Choose it:" : " Choose it in the menu above.";
  return el("p.note.chips", el("span", words, advice), candidates.map(button));
}

function caveat({ language, matches }) {
  const grade = find(language)?.grade;
  if (!matches.length) return "No word here has a score. Is the language right?";
  return grade && grade !== "good" && `This lexicon is ${grade}. ${GRADES[grade]}`;
}

export default function view() {
  let state = {};
  const text = textBox("Text", "text", { rows: 2, placeholder: "Paste a text" }, "textarea");
  const language = languagePicker(
    (code) => {
      const isExample = Object.values(EXAMPLES).includes(state.text);
      change({ language: code, text: (isExample && EXAMPLES[code]) || state.text });
    },
    { detects: true },
  );
  const [method, lexicon] = [choice("Method", "method"), lexiconChoice()];
  const targets = textBox("Targets, if any", "targets", { placeholder: "food, service = waiter" });
  const ticks = [tick("Compare methods", "compare"), tick("Compare lexicons", "compare_lexicons")];
  const verdict = el("div.verdict", { role: "status" });
  const [details, others] = [el("div"), el("div")];
  const answer = el("div.answer", { hidden: true }, el("section.panel", verdict, details), others);

  function showControls(given) {
    const example = EXAMPLES[given.language ? find(given.language)?.code : exampleLanguages()[0]];
    state = { text: example ?? "", ...given };
    text.show(state.text);
    language.show(state.language);
    targets.show(state.targets);
    ticks[0].show(state.compare);
    ticks[1].show(state.compare_lexicons);
  }

  async function show(given, { signal, share }) {
    showControls(given);
    const passages = { sentences: true, targets: parseTargets(state.targets) };
    share([scoring(state, passages)]);
    const isEmpty = !state.text.trim();
    answer.hidden ||= isEmpty;
    const detecting = !state.language &&
      !isEmpty && { path: "detect", body: { texts: [state.text] } };
    const detection = detecting && (await sendOne(detecting, signal));
    const card = await cardOf(state.language ?? detection.language ?? "und", signal);
    const { methods, notes, ...chosen } = available(state, card);
    if (state.language) language.show(card.code);
    lexicon.show({ language: card.code, lexicon: chosen.lexicon });
    method.show(chosen.method, methodNames(methods));
    if (isEmpty) return;

    const asked = { ...state, ...chosen };
    const comparisons = [
      state.compare && compareMethods(asked, card),
      state.compare_lexicons && compareLexicons(asked, card),
    ].filter(Boolean);
    const variants = comparisons.flatMap((comparison) => comparison.variants);
    const inThisLanguage = (variant) => scoring({ ...variant, language: card.code });
    const requests = [scoring(asked, passages), ...variants.map(inThisLanguage)];
    share(requests);
    const [main, ...compared] = requests.map((request) => sendOne(request, signal));
    const orError = compared.map((answer) => answer.catch((error) => error));
    const [result, ...results] = await Promise.all([main, ...orError]);
    signal.throwIfAborted();

    const isInDoubt = isGuess(detection) || detection.language === "und";
    const mixed =
      result.mixed &&
      el("span.mixed", { title: "It holds clear opinions of both signs." }, "mixed");
    const summary = el("p.outcome", outcome(result), mixed);
    fill(verdict, summary, facts(result, detection, chosen.lexicon));
    fill(
      details,
      probabilities(result.probabilities),
      isInDoubt && doubt(detection),
      notes.map((note) => el("p.note", note)),
      markedText(state.text, result),
      result.matches.length > 0 && legend(result.matches),
      !isInDoubt && caveat(result) && el("p.note", caveat(result)),
      result.context != null &&
        el(
          "p.quiet",
          `Beside these words, the encoder’s reading of the whole text added ${signed(result.context)}.`,
        ),
      matchTables(state.text, result, chosen.lexicon),
    );
    fill(
      others,
      passages.targets && targetTable(state.text, result, passages.targets),
      sentenceTable(state.text, result),
      comparisons.map(({ variants, draw }) => draw(results.splice(0, variants.length))),
    );
    answer.hidden = false;
  }

  // An example is detected like any other text, so that the next one to be pasted is too.
  const examples = exampleLanguages().map((code) => {
    const onclick = () => change({ language: null, text: EXAMPLES[code] });
    return el("button.chip", { type: "button", onclick }, find(code).name);
  });
  const form = el(
    "section.panel",
    text.node,
    el(
      "div.controls",
      [language, method, lexicon, targets].map((control) => control.node),
    ),
    el(
      "div.controls.ticks",
      ticks.map((control) => control.node),
    ),
    examples.length > 0 && el("p.chips.examples", el("span.quiet", "Examples"), examples),
  );
  return {
    title: "Score a text",
    node: [heading("Positive or negative, and why?"), form, answer],
    show,
  };
}
