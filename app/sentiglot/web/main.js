// Shows the view that the address names.
//
// A view is a function that gives `{title, node, show}`. `show(state, {signal, share})` draws a
// state, and passes `share` the requests behind it. `signal` aborts once the state is out of date.

import { current, link } from "./address.js";
import * as catalogue from "./catalogue.js";
import { el, fill } from "./dom.js";
import { explanation } from "./faults.js";
import { sharing } from "./share.js";
import file from "./views/file.js";
import language from "./views/language.js";
import languages from "./views/languages.js";
import score from "./views/score.js";
import words from "./views/words.js";

// After this many milliseconds without an answer, the last one no longer stands in for it.
const SLOW = 1000;

const VIEWS = new Map(Object.entries({ score, file, words, languages, language }));
const byId = (id) => document.getElementById(id);
const [stage, waiting, fault] = ["view", "waiting", "fault"].map(byId);
const tabs = [...document.querySelectorAll("nav a")];
let [shown, work, share] = [];

function mount(name) {
  const isFirst = !shown;
  shown = { name, ...(VIEWS.get(name) ?? score)() };
  fill(stage, shown.node);
  document.title = `${shown.title} · Sentiglot`;
  if (isFirst) return;
  stage.querySelector("h1").focus();
  scrollTo(0, 0);
}

/** Each tab leads back to where it was left. A language carries over to its words. */
function updateTabs(name, state) {
  for (const tab of tabs) {
    const { view } = tab.dataset;
    tab.ariaCurrent = view === (name === "language" ? "languages" : name) ? "page" : null;
    if (view === name) tab.href = link(name, state);
    else if (view === "words" && state.language)
      tab.href = link(view, { language: state.language });
  }
}

/** `phase` is "busy", "slow", "failed" or "done". Only "busy" and "done" show the answer. */
function enter(phase, error = null) {
  stage.dataset.phase = phase;
  stage.ariaBusy = phase === "busy" || phase === "slow";
  fill(waiting, phase === "slow" && "Waiting for the service…");
  fill(fault, error && explanation(error, render));
}

async function render() {
  const { view, state } = current();
  work?.abort();
  const { signal } = (work = new AbortController());
  updateTabs(view, state);
  // An answer that is hidden already stays so, until there is a new one.
  enter(["slow", "failed"].includes(stage.dataset.phase) ? "slow" : "busy");
  const timer = setTimeout(() => signal.aborted || enter("slow"), SLOW);
  try {
    if (!share) {
      fill(byId("release"), `Release ${await catalogue.load(signal)} ·`);
      share = sharing(byId("share"));
    }
    if (shown?.name !== view) mount(view);
    await shown.show(state, { signal, share });
    if (!signal.aborted) enter("done");
  } catch (error) {
    if (!signal.aborted) enter("failed", error);
  }
  clearTimeout(timer);
}

addEventListener("hashchange", render);
render();
