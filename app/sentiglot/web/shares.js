// How something divides into the three classes: a text's probabilities, or a group's shares.

import { el, percent } from "./dom.js";

export const CLASSES = ["negative", "neutral", "positive"];

// The ends are rounded outward, so that an interval is never shown narrower than it is.
const range = ({ low, high }) => `${Math.floor(100 * low)}–${Math.ceil(100 * high)}%`;
export const shareInWords = (share) => `${percent(share.estimate)} (${range(share)})`;
export const shareCell = (share) => [
  percent(share.estimate),
  " ",
  el("small.quiet.range", range(share)),
];

export const estimates = (shares) =>
  Object.fromEntries(CLASSES.map((label) => [label, shares[label].estimate]));

/** One bar in three parts. `parts` has a number from 0 to 1 for each class. */
export const stack = (parts) =>
  el(
    "span.stack",
    { "aria-hidden": "true" },
    CLASSES.map((label) => el(`span.${label}`, { "--part": parts[label] })),
  );

export const probabilities = (parts) =>
  el(
    "p.probabilities",
    el("span.quiet", "Probability"),
    stack(parts),
    CLASSES.map((label) => el("span", el(`b.toned.${label}`, percent(parts[label])), ` ${label}`)),
  );
