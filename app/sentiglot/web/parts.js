// Small pieces that several views show. Whatever has a colour also has a sign, a shape or a word.

import { link } from "./address.js";
import { find } from "./catalogue.js";
import { el } from "./dom.js";
import { GRADES } from "./wording.js";

// A weaker match tilts a verdict but makes none, so it is drawn quietly.
export const FAINT = 0.25;

const FACES = { positive: "▲", negative: "▼", neutral: "●", unknown: "?" };

export const side = (score) => (score > 0 ? "positive" : score < 0 ? "negative" : "neutral");
export const strength = (score) => Math.min(1, Math.abs(score));

export function signed(score) {
  const digits = Math.abs(score).toFixed(2);
  return Number(digits) ? `${score > 0 ? "+" : "−"}${digits}` : digits;
}

export const labelBadge = (label) =>
  el(`strong.label.${label}`, el("span", { "aria-hidden": "true" }, FACES[label]), label);

/** A number, and a bar that grows from the middle. */
export function scoreBar(score, unit = 1) {
  const bar = el(`span.bar.${side(score)}`, { "--strength": strength(score / unit) });
  return el("span.score", el("span", signed(score)), bar);
}

export const outcome = (result) => [
  labelBadge(result.label),
  scoreBar(result.score),
  result.abstained && el("span.quiet", "undecided"),
];

export const gradeBadge = (grade) => el(`span.grade.${grade}`, { title: GRADES[grade] }, grade);

/** Text in a language, isolated so that its direction does not leak. */
export const foreign = (text, code) => el("bdi", { lang: find(code)?.tags[0] }, text);

export const ownName = ({ name, own_name: own, code }) =>
  own && own !== name && el("span.own.quiet", foreign(own, code));

export const languageLink = (code) =>
  el("a", { href: link("language", { language: code }) }, find(code)?.name ?? code);

export const heading = (...title) => el("h1", { tabindex: -1 }, title);
