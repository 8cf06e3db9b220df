// One text under every method, or every lexicon, side by side.
//
// A comparison is `{variants, draw}`: the states to score, and what shows their results.
// A variant that the service refused has its error for a result.

import { link } from "./address.js";
import { el } from "./dom.js";
import { markedText } from "./marks.js";
import { outcome } from "./parts.js";
import { explained, LEXICONS, METHODS, NEEDS } from "./wording.js";

/** `field` is what the variants differ in, and `meanings` explains its values. */
function comparison(title, field, meanings, variants, note) {
  const item = (result, at) => {
    const variant = variants[at];
    return el(
      "li",
      el("h3", el("a", { href: link("score", variant) }, variant[field])),
      result instanceof Error
        ? el("p.note", result.message)
        : [
            el("p.outcome", outcome(result)),
            markedText(variant.text, result, { annotated: false }),
          ],
      el("p.quiet", explained(meanings, variant[field])),
    );
  };
  const draw = (results) => el("section", el("h2", title), el("ul.cards", results.map(item)), note);
  return { variants, draw };
}

export function compareMethods(state, card) {
  const { methods } = card.lexicons[state.lexicon ?? "combined"];
  const variants = methods
    .filter((name) => name !== "auto")
    .map((method) => ({ ...state, method }));
  const lacking = Object.entries(NEEDS).filter(([name]) => !methods.includes(name));
  const note =
    lacking.length > 0 &&
    el(
      "div.panel.lacking",
      el("h3", `Not available for this lexicon of ${card.name}`),
      lacking.map(([name, need]) => el("p.quiet", el("b", name), ` needs ${need}.`)),
    );
  return comparison("Methods side by side", "method", METHODS, variants, note);
}

export function compareLexicons(state, card) {
  const [all, method] = [Object.entries(card.lexicons), state.method ?? "auto"];
  const hasMethod = ([, { methods }]) => methods.includes(method);
  const variants = all.filter(hasMethod).map(([lexicon]) => ({ ...state, lexicon }));
  const lacking = all.filter((one) => !hasMethod(one)).map(([name]) => name);
  const words = lacking.length
    ? `The method “${method}” is not available for ${lacking.join(", ")}.`
    : all.length === 1 && `${card.name} has no other lexicon.`;
  const note = words && el("p.panel.quiet.lacking", words);
  return comparison("Lexicons side by side", "lexicon", LEXICONS, variants, note);
}
