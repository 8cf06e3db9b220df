// The verdicts on a text's sentences, and on the targets that it names.

import { count, el, percent, table } from "./dom.js";
import { foreign, labelBadge, signed } from "./parts.js";

const MOST_SENTENCES = 200;

const verdictColumns = [
  ["Verdict", "whole", ({ label }) => labelBadge(label)],
  ["Probability", "number wide quiet", ({ label, probabilities }) => percent(probabilities[label])],
  ["Score", "number", ({ score }) => signed(score)],
];

/** As typed, "Delta = DL = @DeltaAssist, battery" names two targets, the first with two aliases. */
export function parseTargets(typed = "") {
  const isName = (name) => /[\p{L}\p{N}]/u.test(name);
  const names = (target) =>
    target
      .split("=")
      .map((name) => name.trim())
      .filter(isName);
  const targets = typed
    .split(/[,，、،]/)
    .map(names)
    .filter((found) => found.length);
  return targets.length
    ? Object.fromEntries(targets.map(([name, ...aliases]) => [name, aliases]))
    : undefined;
}

/** `asked` are the targets of the request, of which the result has those that the text names. */
export function targetTable(text, { targets = [], language }, asked) {
  const clauses = (target) =>
    target.clauses.map(({ start, end }) => text.slice(start, end)).join(" … ");
  const about = (target) => [
    el("b", el("bdi", target.target)),
    el("div.quiet", foreign(clauses(target), language)),
  ];
  const missing = Object.keys(asked).filter(
    (name) => !targets.some(({ target }) => target === name),
  );
  return el(
    "section.panel.targets",
    el("h2", "Targets"),
    targets.length > 0 &&
      table([["Target, and what is said of it", null, about], ...verdictColumns], targets),
    missing.map((name) => el("p.quiet", "The text does not name ", el("bdi", name), ".")),
  );
}

/** A single sentence would only repeat the verdict. */
export function sentenceTable(text, { sentences = [], language }) {
  const columns = [
    ["Sentence", null, ({ start, end }) => foreign(text.slice(start, end), language)],
    ...verdictColumns,
  ];
  return (
    sentences.length > 1 &&
    el(
      "section.panel.sentences",
      el("h2", "Sentence by sentence"),
      table(columns, sentences.slice(0, MOST_SENTENCES)),
      sentences.length > MOST_SENTENCES &&
        el(
          "p.quiet",
          `The first ${MOST_SENTENCES} of ${count(sentences.length)}. The curl command gives all.`,
        ),
    )
  );
}
