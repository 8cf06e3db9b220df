// The served languages, and the search among them.

import { languagePath, send } from "./api.js";
import { GRADES } from "./wording.js";

const SHARED = { code: "und", name: "No known language", tags: ["und"], lexicons: {} };
// Every lexicon has these methods, as they need no model.
const SHARED_CARD = {
  ...SHARED,
  lexicons: { combined: { methods: ["auto", "weighted", "count", "rule"] } },
};
const cards = new Map([["und", SHARED_CARD]]);
const byCode = new Map([["und", SHARED]]);
export const languages = [];
// Those that the service can run.
export const methods = [];

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const words = (text) =>
  ` ${fold(text)
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;

/** Best graded first, and then by name. Gives the release. */
export async function load(signal) {
  const [list, own, runs] = await Promise.all([
    send({ path: "languages" }, signal),
    send({ path: "language-names" }, signal),
    send({ path: "methods" }, signal),
  ]);
  methods.push(...runs.methods);
  const names = new Map(own.languages.map((language) => [language.code, language]));
  const grades = Object.keys(GRADES);
  for (const listed of list.languages) {
    const language = { tags: [listed.code], ...names.get(listed.code), ...listed };
    if (!grades.includes(language.grade)) language.grade = "unmeasured";
    const known = [language.name, language.own_name, ...(language.names ?? [])];
    language.names = known.filter(Boolean).map(words);
    languages.push(language);
    for (const tag of language.tags) if (!byCode.has(tag)) byCode.set(tag, language);
    byCode.set(language.code, language);
  }
  const { compare } = new Intl.Collator("en");
  const rank = (language) => grades.indexOf(language.grade);
  languages.sort((a, b) => rank(a) - rank(b) || compare(a.name, b.name));
  return list.release;
}

/** By a code or tag, with or without a script or region. */
export const find = (tag) => byCode.get(tag?.toLowerCase().split(/[-_]/)[0]);

/** A language's lexicons, each with those of its methods that the service can run. */
export async function cardOf(tag, signal) {
  if (cards.has(tag)) return cards.get(tag);
  const card = await send({ path: languagePath(tag) }, signal);
  for (const lexicon of Object.values(card.lexicons)) {
    lexicon.methods = lexicon.methods.filter((name) => methods.includes(name));
  }
  cards.set(tag, card);
  return card;
}

/** Whole codes and names come first, then starts of names, of their words, and any part. */
export function search(query) {
  const whole = words(query);
  const start = whole.trimEnd();
  if (!start) return query.trim() ? [] : languages;
  const coded = find(query.trim());
  const tests = [
    (name, language) => name === whole || language === coded,
    (name) => name.startsWith(start),
    (name, language) => name.includes(start) || language.code.startsWith(start.trim()),
    (name) => name.includes(start.trim()),
  ];
  const passing = (test) => languages.filter((one) => one.names.some((name) => test(name, one)));
  // Of several that are called "Arabic", say, people mean the one with the most speakers.
  const largestFirst = (found) => found.sort((a, b) => (b.speakers ?? 0) - (a.speakers ?? 0));
  return [...new Set(tests.map(passing).flatMap(largestFirst))];
}
