// A file's summary: shares, groups, trend, drivers and telling texts, for one group or period or all.

import { change, link } from "../address.js";
import { choice } from "../controls.js";
import { count, counted, el, fill, table } from "../dom.js";
import { signed } from "../parts.js";
import { CLASSES, estimates, shareCell, stack } from "../shares.js";
import { quoting } from "./quotes.js";
import { ceiling, lines, periodName, timeAxis, trend } from "./trend.js";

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

/** The second argument has the choices that the report was made with. */
export function reportView(report, { method, timezone }) {
  let drawn = null;
  const { all, groups, every } = report;
  const quotes = quoting(report.texts, method);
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

  function show(state) {
    const group = groups[state.group - 1] ?? all;
    const summary = group.periods.find(({ period }) => period === state.period) ?? group.summary;
    // Coming back from an explanation, the user goes on where they were.
    if (summary === drawn) return quotes.focusOpened();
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
    fill(
      drivers,
      el("h2", "The words behind it", scope(inGroup, inPeriod)),
      quotes.drivers(summary.drivers),
    );
    fill(picks, el("h2", "Texts to read", scope(inGroup)), quotes.picks(group.picks));
    if (isNewGroup && !scopes.contains(document.activeElement)) title.focus();
  }

  return { node, show, focus: () => title.focus() };
}
