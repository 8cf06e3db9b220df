// Links to a lexicon's file in each format, and what some formats leave out.

import { send, urlOf } from "./api.js";
import { el } from "./dom.js";
import { explained, FORMATS } from "./wording.js";

let formats;

/** Call this before the others. */
export async function loadFormats(signal) {
  formats ??= (await send({ path: "formats" }, signal)).formats;
}

export function downloads(path, query = {}) {
  const file = ({ name, note }) => {
    const href = urlOf({ path, query: { ...query, format: name } });
    const title = [explained(FORMATS, name), note].filter(Boolean).join(". ");
    return el(note ? "a.chip.partial" : "a.chip", { href, download: true, title }, name);
  };
  return el("p.chips", formats.map(file));
}

export const formatNotes = () =>
  el(
    "div.format-notes",
    el(
      "p.quiet",
      "* These files hold only some of the entries that are counted here, often under half.",
    ),
    formats
      .filter(({ note }) => note)
      .map(({ name, note }) => el("p.quiet", el("b", name), `: ${note}`)),
  );
