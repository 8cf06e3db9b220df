// The parts of a report that quote texts: the drivers with their examples, and the texts to read.

import { link } from "../address.js";
import { count, counted, el, percent } from "../dom.js";
import { foreign, scoreBar, side } from "../parts.js";

const LONGEST_SHOWN = 1000;
const PICKS = { negative: "Most negative", positive: "Most positive", unsure: "Least sure" };

const column = (heading, kind, items) =>
  el("div", el("h3", heading), items.length ? el(`ol.${kind}`, items) : el("p.quiet", "None."));

/** A text is given as its place in `texts`. Its explanation gets the file's `method`. */
export function quoting(texts, method) {
  let opened = null;

  function linkTo(at, excerpt = null) {
    const { text, language, is_detected: isDetected } = texts[at];
    const href = link("score", {
      text,
      language: isDetected ? null : language,
      method: method === "auto" ? null : method,
    });
    const onclick = (event) => (opened = event.currentTarget);
    return el("a.text", { href, onclick, dir: "auto" }, excerpt ?? text.slice(0, LONGEST_SHOWN));
  }

  function driver({ term, glosses, texts: number, contribution, example, excerpt }, largest) {
    const { language } = texts[example] ?? {};
    const meanings = language === "eng" ? [] : glosses.filter((gloss) => gloss !== term);
    const title = `${contribution} of the mean score`;
    return el(
      "li",
      el(
        "p",
        el("b", foreign(term, language)),
        el("span.quiet", meanings.slice(0, 2).join(", ")),
        el("small.quiet", counted(number, "text")),
      ),
      el(`div.weight.${side(contribution)}`, { title, "--part": Math.abs(contribution) / largest }),
      example !== null && linkTo(example, excerpt),
    );
  }

  function drivers(found) {
    const largest = Math.max(...found.map(({ contribution }) => Math.abs(contribution)));
    const ofSign = (heading, sign) => {
      const some = found.filter(({ contribution }) => Math.sign(contribution) === sign);
      const items = some.map((one) => driver(one, largest));
      return column(heading, "drivers", items);
    };
    return [
      el(
        "p.quiet",
        "The longer the bar, the more the word moved the mean score. ",
        "An example leads to its explanation.",
      ),
      el("div.columns", ofSign("Pulled it down", -1), ofSign("Lifted it", 1)),
    ];
  }

  function pick(at) {
    const { line, score, label, probability } = texts[at];
    const facts = `${percent(probability)} ${label} · line ${count(line)}`;
    return el("li", linkTo(at), el("p.quiet.outcome", scoreBar(score), facts));
  }

  function picks(found) {
    const ofKind = ([kind, heading]) => column(heading, "picks", found[kind].map(pick));
    return el("div.columns", Object.entries(PICKS).map(ofKind));
  }

  return { drivers, picks, focusOpened: () => opened?.focus() };
}
