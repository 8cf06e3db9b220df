// A file's summary: shares, groups, trend, drivers and telling texts, for one group or period or all.

import { change, link } from "../address.js";
import { choice } from "../controls.js";
import { count, counted, el, fill, percent, table } from "../dom.js";
import { foreign, scoreBar, signed } from "../parts.js";
import { CLASSES, estimates, shareCell, stack } from "../shares.js";
import { ceiling, lines, periodName, timeAxis, trend } from "./trend.js";

const LONGEST_SHOWN = 1000;
const PICKS = { negative: "Most negative", positive: "Most positive", unsure: "Least sure" };

const groupName = ({ name }) => name ?? "(no group)";

/** What follows a heading to say which texts it is about. */
const scope = (...names) =>
  el(
    "span.quiet.scope",
    names.map((name) => name && [" · ", el("bdi", name)]),
  );

function overview(summary) {
  const share = (label) =>
    el("div", el("dt", label), el(`dd.toned.${label}`, shareCell(summary.shares[label])));
  const covers = summary.correction
    ? "These shares are corrected by your own labels, and each range is a 95% interval."
    : "Each range is a 95% interval. It allows for chance, but not for the method's own error. " +
      "For that, label a random 200 rows or so, and choose their column under “More options”.";
  return [
    el(
      "dl.shares",
      CLASSES.map(share),
      el("div", el("dt", "mean score"), el("dd", signed(summary.score))),
    ),
    stack(estimates(summary.shares)),
    el("p.quiet", covers),
  ];
}

const shareColumns = [
  ["Negative", "number", ({ shares }) => shareCell(shares.negative)],
  ["Positive", "number", ({ shares }) => shareCell(shares.positive)],
];

/** The most negative group comes first. */
function groupTable(groups, axis) {
  const rows = groups.map((group, at) => ({ ...group, ...group.summary, number: at + 1 }));
  const name = (row) =>
    el("a", { href: link("file", { group: row.number }) }, el("bdi", groupName(row)));
  const top = ceiling(
    groups.flatMap(({ periods }) => periods),
    ["negative"],
  );
  const columns = [
    ["Group", "term", (row) => [name(row), el("div.narrow", stack(estimates(row.shares)))]],
    ["Texts", "number quiet", ({ texts }) => count(texts)],
    ["Shares", "wide stacks", ({ shares }) => stack(estimates(shares))],
    ...shareColumns,
    axis && [
      "Negative over time",
      "wide spark",
      ({ periods }) => lines(periods, axis, top, ["negative"]),
    ],
  ];
  rows.sort((a, b) => b.shares.negative.estimate - a.shares.negative.estimate);
  return [el("h2", "Groups side by side"), table(columns.filter(Boolean), rows)];
}

function periodTable(periods, every) {
  const columns = [
    ["Period", null, ({ period }) => periodName(period, every)],
    ["Texts", "number", ({ texts }) => count(texts)],
    ...shareColumns,
  ];
  return el("details", el("summary", "The figures"), table(columns, periods));
}

/** An explanation gets the `method` that the file was scored by, and so the same result. */
export function reportView(report, { method, timezone }) {
  let [drawn, opened] = [null, null];
  const { all, groups, every, texts } = report;
  const axis =
    all.periods.length > 1 &&
    timeAxis(
      all.periods.map(({ period }) => period),
      every,
    );
  const [groupChoice, periodChoice] = [
    choice("Group", "group"),
    choice("Show the period", "period"),
  ];
  const title = el("h2", { tabindex: -1, "aria-live": "polite" });
  const [shares, chart, drivers, picks] = [el("div"), el("div"), el("div"), el("div")];
  const scopes = el(
    "div.controls.scopes",
    groups.length > 0 && groupChoice.node,
    axis && periodChoice.node,
  );
  const node = el(
    "div",
    el("section.panel", title, scopes, shares, chart),
    groups.length > 0 && el("section.panel", groupTable(groups, axis)),
    el("section.panel", drivers),
    el("section.panel", picks),
  );

  /** A link to a text's explanation. `at` is its place in the report's `texts`. */
  function explained(at, excerpt = null) {
    const { text, language, is_detected: isDetected } = texts[at];
    const href = link("score", {
      text,
      language: isDetected ? null : language,
      method: method === "auto" ? null : method,
    });
    const onclick = (event) => (opened = event.currentTarget);
    return el("a.text", { href, onclick, dir: "auto" }, excerpt ?? text.slice(0, LONGEST_SHOWN));
  }

  function driverList(heading, found, largest) {
    const item = ({ term, glosses, texts: number, contribution, example, excerpt }) => {
      const gloss = glosses
        .filter((one) => one !== term)
        .slice(0, 2)
        .join(", ");
      const look = {
        "--part": Math.abs(contribution) / largest,
        title: `${contribution} of the mean score`,
      };
      const isEnglish = texts[example]?.language === "eng";
      return el(
        "li",
        el(
          "p",
          el("b", foreign(term, texts[example]?.language)),
          !isEnglish && el("span.quiet", gloss),
          el("small.quiet", counted(number, "text")),
        ),
        el(`div.weight.${contribution < 0 ? "negative" : "positive"}`, look),
        example !== null && explained(example, excerpt),
      );
    };
    return el(
      "div",
      el("h3", heading),
      found.length ? el("ol.drivers", found.map(item)) : el("p.quiet", "None."),
    );
  }

  function drawDrivers({ drivers: found }, about) {
    const largest = Math.max(...found.map(({ contribution }) => Math.abs(contribution)));
    fill(
      drivers,
      el("h2", "The words behind it", about),
      el(
        "p.quiet",
        "The longer the bar, the more the word moved the mean score. An example leads to its explanation.",
      ),
      el(
        "div.columns",
        driverList(
          "Pulled it down",
          found.filter(({ contribution }) => contribution < 0),
          largest,
        ),
        driverList(
          "Lifted it",
          found.filter(({ contribution }) => contribution > 0),
          largest,
        ),
      ),
    );
  }

  function drawPicks(group, about) {
    const item = (at) => {
      const { line, score, label, probability } = texts[at];
      return el(
        "li",
        explained(at),
        el(
          "p.quiet.outcome",
          scoreBar(score),
          `${percent(probability)} ${label} · line ${count(line)}`,
        ),
      );
    };
    const list = ([kind, heading]) =>
      el(
        "div",
        el("h3", heading),
        group.picks[kind].length
          ? el("ol.picks", group.picks[kind].map(item))
          : el("p.quiet", "None."),
      );
    fill(
      picks,
      el("h2", "Texts to read", about),
      el("div.columns", Object.entries(PICKS).map(list)),
    );
  }

  function show(state) {
    const group = groups[state.group - 1] ?? all;
    const summary = group.periods.find(({ period }) => period === state.period) ?? group.summary;
    // Coming back from an explanation, the user goes on where they were.
    if (summary === drawn) opened?.focus();
    opened = null;
    if (summary === drawn) return;
    const isNewGroup = drawn && !group.periods.includes(drawn) && group.summary !== drawn;
    drawn = summary;

    const groupNames = groups.map((one, at) => [String(at + 1), groupName(one)]);
    const periodNames = group.periods.map(({ period }) => [period, periodName(period, every)]);
    groupChoice.show(
      group === all ? null : state.group,
      new Map([["", "All groups"], ...groupNames]),
    );
    periodChoice.show(summary.period, new Map([["", "All periods"], ...periodNames]));
    const inGroup = group !== all && groupName(group);
    const inPeriod = summary.period && periodName(summary.period, every);
    fill(title, counted(summary.texts, "text"), scope(inGroup, inPeriod));
    fill(shares, overview(summary));
    fill(
      chart,
      axis && [
        el("h3", `Trend by ${every}`, scope(timezone)),
        trend(group.periods, axis, summary.period, (period) => change({ period })),
        periodTable(group.periods, every),
      ],
    );
    if (every && !axis)
      fill(chart, el("p.note", `All texts fall in one ${every}, so there is no trend.`));
    drawDrivers(summary, scope(inGroup, inPeriod));
    drawPicks(group, scope(inGroup));
    if (isNewGroup && !scopes.contains(document.activeElement)) title.focus();
  }

  return { node, show, focus: () => title.focus() };
}
