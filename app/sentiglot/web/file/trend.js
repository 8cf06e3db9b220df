// The shares of negative and positive texts over time, each in the band of its interval.

import { count, counted, el, percent, svg } from "../dom.js";
import { shareInWords } from "../shares.js";

const LINES = ["negative", "positive"];
const HOUR = 3_600_000;
const HOURS_IN = { hour: 1, day: 24, week: 168 };

/** A number that grows by 1 from each period to the next: "2026-03", "2026-Q1" and so on. */
function ordinal(period, every) {
  if (every in HOURS_IN) {
    return Date.parse(every === "hour" ? `${period}Z` : period) / HOUR / HOURS_IN[every];
  }
  const [year, part = 0] = period.split(/-Q?/).map(Number);
  return year * { month: 12, quarter: 4, year: 1 }[every] + part;
}

export const periodName = (period, every) =>
  every === "week" ? `week of ${period}` : period.replace("T", " ");

/** Charts that share an axis can be compared. `periods` are all that it has to hold, in order. */
export function timeAxis(periods, every) {
  const [first, last] = [periods.at(0), periods.at(-1)].map((period) => ordinal(period, every));
  const width = 100 / Math.round(last - first + 1);
  return { periods, every, width, x: (period) => (ordinal(period, every) - first + 0.5) * width };
}

/** A period without texts breaks the line. */
function runs(points, { x, width }) {
  const found = [];
  for (const point of points) {
    const before = found.at(-1)?.at(-1);
    if (before && x(point.period) - x(before.period) < 1.5 * width) found.at(-1).push(point);
    else found.push([point]);
  }
  return found;
}

/** The top of a scale that holds these points' bands. */
export function ceiling(points, labels = LINES) {
  const highest = Math.max(
    ...points.flatMap(({ shares }) => labels.map((label) => shares[label].high)),
  );
  return [0.4, 0.6, 0.8].find((top) => top >= highest) ?? 1;
}

/** The drawing alone, from a share of 0 up to `top`. It stretches to any size. */
export function lines(points, axis, top, labels = LINES) {
  const trace = (run, label, edge) => {
    // A period that stands alone is drawn as a short dash.
    const offsets =
      run.length > 1 ? [0] : [-1, 1].map((side) => side * Math.max(axis.width / 4, 0.3));
    return run.flatMap(({ period, shares }) =>
      offsets.map(
        (offset) => `${axis.x(period) + offset},${100 - (100 * shares[label][edge]) / top}`,
      ),
    );
  };
  const drawn = (label) =>
    runs(points, axis).map((run) => [
      svg(`polygon.band.${label}`, {
        points: [...trace(run, label, "high"), ...trace(run, label, "low").reverse()].join(" "),
      }),
      svg(`polyline.line.${label}`, { points: trace(run, label, "estimate").join(" ") }),
    ]);
  return svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    labels.map(drawn),
  );
}

/** The first and the last period, and on a wide screen some between them. */
function ticks({ periods, every, x }) {
  const between = [];
  for (const period of periods.slice(1, -1)) {
    if (x(period) >= x(between.at(-1) ?? periods[0]) + 20 && x(period) <= 78) between.push(period);
  }
  const tick = (period) =>
    el("span.tick-mark", { "--x": `${x(period)}%` }, periodName(period, every));
  const [first, last] = [0, -1].map((at) => el("span", periodName(periods.at(at), every)));
  return [first, between.map(tick), last];
}

/** The chart, with the number of texts beneath it. A click on a period calls `choose`. */
export function trend(points, axis, chosen, choose) {
  const most = Math.max(...points.map(({ texts }) => texts));
  const place = (period) => ({ "--x": `${axis.x(period)}%`, "--width": `${axis.width}%` });
  const column = ({ period, texts, shares }) => {
    const facts = LINES.map((label) => `${shareInWords(shares[label])} ${label}`);
    const title = [`${periodName(period, axis.every)}: ${counted(texts, "text")}`, ...facts].join(
      "\n",
    );
    const onclick = () => choose(period === chosen ? null : period);
    const attributes = { title, onclick, "--height": texts / most, ...place(period) };
    return el(period === chosen ? "div.period.chosen" : "div.period", attributes);
  };
  const top = ceiling(points);
  const ariaLabel =
    "The shares of negative and of positive texts over time. The table below has the figures.";
  return [
    el(
      "div.trend",
      { role: "img", "aria-label": ariaLabel },
      el(
        "div.levels",
        [1, 0.75, 0.5, 0.25, 0].map((share) => el("span", percent(share * top))),
      ),
      el("div.canvas", lines(points, axis, top), points.map(column)),
      el("div.axis", ticks(axis)),
    ),
    el(
      "p.legend.quiet",
      LINES.map((label) => el(`span.key.${label}`, label)),
      el("span", `A band is the 95% interval. Grey bars count the texts, up to ${count(most)}.`),
    ),
  ];
}
