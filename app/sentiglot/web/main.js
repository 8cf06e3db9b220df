// Shows the view that the address names.
//
// A view is a function that gives `{title, node, show}`. `show(state, {signal, share})` draws a
// state, and passes `share` the requests behind it. `signal` aborts once the state is out of date.

import { current, link } from "./address.js";
import * as catalogue from "./catalogue.js";
import { el, fill } from "./dom.js";
import { sharing } from "./share.js";
import language from "./views/language.js";
import languages from "./views/languages.js";
import score from "./views/score.js";
import words from "./views/words.js";

const VIEWS = new Map(Object.entries({ score, words, languages, language }));
const [stage, fault, release] = ["view", "fault", "release"].map((id) => document.getElementById(id));
const tabs = [...document.querySelectorAll("nav a")];
let [shown, work, share] = [];

function mount(name) {
  const first = !shown;
  shown = { name, ...(VIEWS.get(name) ?? score)() };
  fill(stage, shown.node);
  document.title = `${shown.title} · Sentiglot`;
  const tab = name === "language" ? "languages" : name;
  for (const other of tabs) other.ariaCurrent = other.dataset.view === tab ? "page" : null;
  if (first) return;
  stage.querySelector("h1").focus();
  scrollTo(0, 0);
}

/** Each tab leads back to where it was left. A language carries over to its words. */
function remember(name, state) {
  for (const tab of tabs) {
    if (tab.dataset.view === name) tab.href = link(name, state);
    else if (tab.dataset.view === "words" && state.language) {
      tab.href = link("words", { language: state.language });
    }
  }
}

async function render() {
  const { view, state } = current();
  work?.abort();
  const { signal } = (work = new AbortController());
  if (shown?.name !== view) mount(view);
  remember(view, state);
  stage.ariaBusy = true;
  let message = "";
  try {
    await shown.show(state, { signal, share });
  } catch (error) {
    message = error.message;
  }
  if (signal.aborted) return;
  fill(fault, message);
  stage.classList.toggle("failed", Boolean(message));
  stage.ariaBusy = false;
}

try {
  fill(stage, el("p.quiet", "Loading the languages…"));
  fill(release, `Release ${await catalogue.load()} ·`);
  share = sharing(document.getElementById("share"));
  addEventListener("hashchange", render);
  render();
} catch (error) {
  fill(stage);
  fill(fault, error.message);
}
