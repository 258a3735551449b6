/** Bar charts of good, neutral and bad. Every bar says its numbers in words too. */

import { count, element, percent } from "../shared/dom.js";
import { LABELS, NAMES } from "../shared/verdict.js";
import { stack } from "../shared/widgets.js";

/** @import { Reading } from "../shared/diet.js" */
/** @import { Label } from "../shared/verdict.js" */
/** @typedef {{ name: string, readings: Reading[] }} Group */
/** @typedef {typeof MEASURES.articles} Measure */

const LONGEST_RANKING = 8;

/** @param {number} seconds */
function duration(seconds) {
  const minutes = Math.round(seconds / 60);
  if (seconds && !minutes) return `${Math.round(seconds)} s`;
  return minutes < 100 ? `${minutes} min` : `${(minutes / 60).toFixed(1)} h`;
}

export const MEASURES = {
  articles: {
    of: (/** @type {Reading[]} */ readings) => readings.length,
    short: (/** @type {number} */ amount) => String(amount),
    long: (/** @type {number} */ amount) => count(amount, "article"),
  },
  time: {
    of: (/** @type {Reading[]} */ readings) =>
      readings.reduce((sum, { seconds }) => sum + seconds, 0),
    short: duration,
    long: duration,
  },
};

/** @param {Reading[]} readings @param {Measure} measure */
const byLabel = (readings, measure) =>
  /** @type {Record<Label, number>} */ (
    Object.fromEntries(
      LABELS.map((label) => [
        label,
        measure.of(readings.filter((reading) => reading.label === label)),
      ]),
    )
  );

/** @param {Group[]} groups @param {Measure} measure */
function bars(groups, measure) {
  const largest = Math.max(...groups.map(({ readings }) => measure.of(readings)), 1);
  return groups.map(({ name, readings }) => {
    const [amounts, total] = [byLabel(readings, measure), measure.of(readings)];
    const bar = stack(amounts);
    bar.style.setProperty("--size", String(total / largest));
    const words = `${name}: ${LABELS.map((label) => `${measure.short(amounts[label])} ${label}`).join(", ")}`;
    return {
      name,
      total,
      bad: amounts.bad,
      bar,
      described: { role: "img", "aria-label": words, title: words },
    };
  });
}

/** The whole period in four figures, which double as the legend. @param {Reading[]} readings @param {Measure} measure */
export function totals(readings, measure) {
  const tile = (
    /** @type {(Node | string)[]} */ name,
    /** @type {string} */ figure,
    /** @type {string} */ note,
  ) =>
    element("p", { class: "card" }, ...name, element("b", {}, figure), element("small", {}, note));
  const amounts = byLabel(readings, measure);
  const other = measure === MEASURES.time ? MEASURES.articles : MEASURES.time;
  return [
    tile(["Read"], measure.short(measure.of(readings)), other.long(other.of(readings))),
    ...LABELS.map((label) =>
      tile(
        [element("span", { class: `swatch ${label}` }), NAMES[label]],
        percent(amounts[label] / (measure.of(readings) || 1)),
        measure.long(amounts[label]),
      ),
    ),
  ];
}

/** @param {Group[]} groups @param {Measure} measure */
export function timeline(groups, measure) {
  const columns = bars(groups, measure).map(({ name, total, bar, described }) => {
    const plot = element("div", { class: "plot" }, total > 0 && measure.short(total), bar);
    return element("div", described, plot, element("small", {}, name));
  });
  return element("div", { class: "timeline" }, ...columns);
}

/** @param {Reading[]} readings @param {(reading: Reading) => string} nameOf @param {Measure} measure */
export function ranking(readings, nameOf, measure) {
  const groups = [...Map.groupBy(readings, nameOf)]
    .map(([name, own]) => ({ name, readings: own }))
    .sort((a, b) => measure.of(b.readings) - measure.of(a.readings));
  if (groups.length > LONGEST_RANKING) {
    const rest = groups.splice(LONGEST_RANKING - 1);
    groups.push({
      name: `${rest.length} others`,
      readings: rest.flatMap((group) => group.readings),
    });
  }
  return bars(groups, measure).map(({ name, total, bad, bar, described }) => {
    const figures = `${measure.short(total)} · ${percent(bad / (total || 1))} bad`;
    return element(
      "div",
      { class: "rank", ...described },
      element("span", {}, name),
      element("small", {}, figures),
      bar,
    );
  });
}
