// A text with its matches coloured in place, and the table that explains them.

import { link } from "./address.js";
import { find } from "./catalogue.js";
import { count, counted, el, table } from "./dom.js";
import { FAINT, foreign, scoreBar, side, signed, strength } from "./parts.js";
import { RULES, VIAS } from "./wording.js";

// Drawing more would stall the browser for seconds.
const [MOST_MARKS, MOST_ROWS] = [1000, 100];
// The blocks that Unicode keeps for scripts that run from right to left.
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

// A model weighs nearly every word, so that is said once, in the table's heading.
const rulesOf = (match) =>
  (match.rule?.split(", ") ?? []).filter((id) => id !== "model").map((id) => RULES[id] ?? id);

/** A model's weights have no fixed range, so their strength is a share of the text's largest. */
function weighed(matches) {
  const learnt = matches.some((match) => match.rule?.includes("model"));
  const unit = learnt ? matches.reduce((most, { score }) => Math.max(most, Math.abs(score)), 1) : 1;
  return { learnt, unit, isFaint: (match) => Math.abs(match.score) < FAINT * unit };
}

function reasons(match) {
  const all = [VIAS[match.via], ...rulesOf(match)];
  return [...new Set(all.filter(Boolean))].join(", ");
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

function mark(word, match, { unit, isFaint, annotated }) {
  const faint = isFaint(match);
  const title = [signed(match.score), match.glosses.join(", "), reasons(match)];
  const depth = strength(match.score / unit);
  const attributes = { title: title.filter(Boolean).join(" · "), "--strength": depth };
  const node = el(`mark.${side(match.score)}${faint ? ".faint" : ""}`, attributes, word);
  const rules = rulesOf(match);
  if (!annotated || (faint && !rules.includes(RULES.negation))) return node;
  const gloss = match.glosses.find((gloss) => gloss !== word.toLowerCase());
  const note = [
    el("b", signed(match.score)),
    gloss && !/\p{Extended_Pictographic}/u.test(word) && ` ${gloss}`,
    rules.length > 0 && el("i", ` ${rules.join(", ")}`),
  ];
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
  for (const match of all.slice(0, MOST_MARKS)) {
    pieces.push(text.slice(at, match.start), mark(text.slice(match.start, match.end), match, look));
    at = match.end;
  }
  const attributes = { lang: find(result.language)?.tags[0] };
  return [
    all.length > MOST_MARKS &&
      el("p.note", `All ${count(all.length)} matches count; the first ${count(MOST_MARKS)} are marked.`),
    el(annotated ? "p.marked.annotated" : "p.marked", attributes, pieces, text.slice(at)),
  ];
}

export const legend = () =>
  el(
    "p.legend.quiet",
    el("mark.positive", { "--strength": 0.7 }, "positive"),
    el("mark.negative", { "--strength": 0.7 }, "negative"),
    el("mark.positive.faint", { "--strength": 0.1 }, "faint"),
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
    ["In English", null, (match) => [match.glosses.join(", "), el("div.narrow.quiet", reasons(match))]],
    ["Lexicon", "number wide", (match) => match.lexicon_score !== null && signed(match.lexicon_score)],
    ["Changed by", "quiet wide", reasons],
    [learnt ? "Model's weight" : "Here", "number", (match) => scoreBar(match.score, unit)],
  ];
  const rows = (found) => [
    table(columns, found.slice(0, MOST_ROWS)),
    found.length > MOST_ROWS &&
      el("p.quiet", `The strongest ${MOST_ROWS} of ${count(found.length)}. The curl command gives all.`),
  ];
  const sorted = matches.toSorted((a, b) => Math.abs(b.score) - Math.abs(a.score));
  const clear = sorted.filter((match) => !isFaint(match));
  const faint = sorted.slice(clear.length);
  const summary = el("summary", counted(faint.length, "faint match", "faint matches"));
  return [
    clear.length > 0 && rows(clear),
    faint.length > 0 && el("details", { open: !clear.length }, summary, rows(faint)),
  ];
}
