// A text with its matches coloured in place, and the table that explains them.

import { link } from "./address.js";
import { find } from "./catalogue.js";
import { count, counted, el, table } from "./dom.js";
import { FAINT, foreign, scoreBar, side, signed, strength } from "./parts.js";
import { explained, RULES, VIAS } from "./wording.js";

// Drawing more would stall the browser for seconds.
const [MOST_MARKS, MOST_ROWS] = [1000, 100];
// More would not fit above a word on a phone. The table has them all.
const MOST_RULES_ABOVE = 2;
// These change every word of a clause, so in the text only their conjunction is marked.
const RULES_OF_CLAUSES = ["contrast", "concession"];
// The blocks that Unicode keeps for scripts that run from right to left.
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

// A model weighs nearly every word, so that is said once, in the table's heading.
const rulesOf = (match) => (match.rule?.split(", ") ?? []).filter((rule) => rule !== "model");
const ruleName = (rule) => explained(RULES, rule) || rule.replaceAll("_", " ");

/** The other words behind a match's rules. A word that an affix negated is its own cause. */
const causesOf = (match) => (match.causes ?? []).filter(({ start }) => start !== match.start);

/** A model's weights have no fixed range, so their strength is a share of the text's largest. */
function weighed(matches) {
  const learnt = matches.some((match) => match.rule?.includes("model"));
  const unit = learnt ? matches.reduce((most, { score }) => Math.max(most, Math.abs(score)), 1) : 1;
  // A polar word that a rule has weakened is still worth showing.
  const isWeakened = (match) => rulesOf(match).length > 0 && Math.abs(match.lexicon_score) >= FAINT;
  const isFaint = (match) => Math.abs(match.score) < FAINT * unit && !isWeakened(match);
  return { learnt, unit, isFaint };
}

/** What changed a match, as in: negated by “nicht” (not), in capitals. */
function reasons(text, match) {
  const cause = ({ start, end, glosses: [gloss] }) => {
    const word = text.slice(start, end);
    // The two invisible characters keep the word's direction from leaking.
    return `“\u2068${word}\u2069”${gloss && gloss !== word.toLowerCase() ? ` (${gloss})` : ""}`;
  };
  const withCauses = (rule) => {
    const causes = causesOf(match)
      .filter((one) => one.rule === rule)
      .map(cause);
    return causes.length ? `${ruleName(rule)} by ${causes.join(" and ")}` : ruleName(rule);
  };
  const via = match.via !== "exact" && (explained(VIAS, match.via) || match.via);
  return [...new Set([via, ...rulesOf(match).map(withCauses)].filter(Boolean))].join(", ");
}

/** The parts of one written word may share a span, which is then marked once, with their sum. */
function spans(matches) {
  const merged = [];
  for (const match of matches) {
    const last = merged.at(-1);
    if (!last || match.start >= last.end) merged.push({ ...match });
    else {
      const stronger = Math.abs(match.score) > Math.abs(last.score) ? match : last;
      const [start, end] = [last.start, Math.max(last.end, match.end)];
      Object.assign(last, stronger, { start, end, score: last.score + match.score });
    }
  }
  return merged;
}

function mark(text, match, { unit, isFaint, annotated }) {
  const [word, faint] = [text.slice(match.start, match.end), isFaint(match)];
  const title = [signed(match.score), match.glosses.join(", "), reasons(text, match)];
  const depth = strength(match.score / unit);
  const attributes = { title: title.filter(Boolean).join(" · "), "--strength": depth };
  const node = el(`mark.${side(match.score)}${faint ? ".faint" : ""}`, attributes, word);
  const rules = rulesOf(match).filter((rule) => !RULES_OF_CLAUSES.includes(rule));
  if (!annotated || (faint && !rules.includes("negation"))) return node;
  const gloss = match.glosses.find((gloss) => gloss !== word.toLowerCase());
  const note = [
    el("b", signed(match.score)),
    gloss && !/\p{Extended_Pictographic}/u.test(word) && ` ${gloss}`,
    rules.length > 0 && el("i", ` ${rules.slice(0, MOST_RULES_ABOVE).map(ruleName).join(", ")}`),
  ];
  return withNote(node, word, note);
}

/** A negator or conjunction that changed a match. */
function cause(text, { start, end, glosses: [gloss] }, { annotated }) {
  const word = text.slice(start, end);
  const node = el("span.cause", word);
  return annotated && gloss && gloss !== word.toLowerCase() ? withNote(node, word, gloss) : node;
}

function withNote(node, word, note) {
  const above = el("rt", el("bdi", { dir: "ltr", lang: "en" }, note));
  return [el("wbr"), el("span", edgesOf(word), el("ruby", node, above))];
}

/**
 * A ruby hides its word's direction from the line, which would then put the words of a text with
 * mixed directions in the wrong order. The style sheet adds an invisible mark at each edge.
 */
function edgesOf(word) {
  const letters = word.match(/[\p{L}\p{Mc}]/gu) ?? [];
  const direction = (letter) => letter && (RIGHT_TO_LEFT.test(letter) ? "rtl" : "ltr");
  return { "data-starts": direction(letters.at(0)), "data-ends": direction(letters.at(-1)) };
}

/** Offsets must be in UTF-16 units. */
export function markedText(text, result, { annotated = true } = {}) {
  const [pieces, look] = [[], { ...weighed(result.matches), annotated }];
  let at = 0;
  const all = spans(result.matches);
  const marked = all.slice(0, MOST_MARKS);
  // A cause that has a clear score of its own is marked as a match.
  const causes = marked
    .flatMap(causesOf)
    .filter(({ start, end }) =>
      marked.every((match) => end <= match.start || start >= match.end || look.isFaint(match)),
    );
  for (const span of [...causes, ...marked].sort((a, b) => a.start - b.start)) {
    if (span.start < at) continue;
    pieces.push(text.slice(at, span.start), ("score" in span ? mark : cause)(text, span, look));
    at = span.end;
  }
  const attributes = { lang: find(result.language)?.tags[0] };
  return [
    all.length > MOST_MARKS &&
      el(
        "p.note",
        `All ${count(all.length)} matches count; the first ${count(MOST_MARKS)} are marked.`,
      ),
    el(annotated ? "p.marked.annotated" : "p.marked", attributes, pieces, text.slice(at)),
  ];
}

export const legend = (matches) =>
  el(
    "p.legend.quiet",
    el("mark.positive", { "--strength": 0.7 }, "positive"),
    el("mark.negative", { "--strength": 0.7 }, "negative"),
    el("mark.positive.faint", { "--strength": 0.1 }, "faint"),
    matches.some((match) => causesOf(match).length) && el("span.cause", "changes another word"),
    el("span", "Deeper colour, stronger word."),
  );

/** The weightiest first. Faint matches are many, so they are folded away. */
export function matchTables(text, { matches, language }, lexicon) {
  const { learnt, unit, isFaint } = weighed(matches);
  const word = (match) => {
    const href = link("words", { language, lexicon, word: match.term });
    return el("a", { href }, foreign(text.slice(match.start, match.end), language));
  };
  const columns = [
    ["Word", "term", word],
    // A phone has no room for the column of reasons, so there they stand under the glosses.
    [
      "In English",
      null,
      (match) => [match.glosses.join(", "), el("div.narrow.quiet", reasons(text, match))],
    ],
    [
      "Lexicon",
      "number wide",
      (match) => match.lexicon_score !== null && signed(match.lexicon_score),
    ],
    ["Changed by", "quiet wide", (match) => reasons(text, match)],
    [learnt ? "Model's weight" : "Here", "number", (match) => scoreBar(match.score, unit)],
  ];
  const rows = (found) => [
    table(columns, found.slice(0, MOST_ROWS)),
    found.length > MOST_ROWS &&
      el(
        "p.quiet",
        `The strongest ${MOST_ROWS} of ${count(found.length)}. The curl command gives all.`,
      ),
  ];
  const sorted = matches.toSorted((a, b) => Math.abs(b.score) - Math.abs(a.score));
  const clear = sorted.filter((match) => !isFaint(match));
  const faint = sorted.filter(isFaint);
  const summary = el("summary", counted(faint.length, "faint match", "faint matches"));
  return [
    clear.length > 0 && rows(clear),
    faint.length > 0 && el("details", { open: !clear.length }, summary, rows(faint)),
  ];
}
