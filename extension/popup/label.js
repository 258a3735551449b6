/** The food label: the verdict first, then one row a line. */

import { button, element, fill, percent } from "../shared/dom.js";
import { NAMES } from "../shared/verdict.js";
import { sign } from "../shared/widgets.js";
import { lineDetails, rankInWords, verdictDetails } from "./details.js";

/** @import { Label, Verdict } from "../shared/verdict.js" */
/** @typedef {{ text: string, note?: string, url?: string }} Evidence */
/**
 * @typedef {object} Line
 * @property {string} name
 * @property {string} summary
 * @property {string} method
 * @property {Evidence[]} evidence
 * @property {number | null} percentile
 * @property {number | null} [outlet_reach]
 * @property {string} [reason] Why the line cannot be given.
 * @property {import("../background/alerts.js").Alert | null} [alert]
 */
/**
 * @typedef {object} FullLabel
 * @property {{ title: string | null, text: string, language: string | null, published: string | null, source: string | null }} article
 * @property {{ news: Line & Verdict } & Record<string, Line>} lines
 * @property {string | null} alert
 * @property {Label | null} correction
 */

/** These lines quote headlines from the store, which are not in the page. */
const OF_OTHER_STORIES = ["coverage", "novelty", "source"];

/** @param {FullLabel} label */
function verdictWords({ lines: { news }, correction }) {
  const shown = correction ?? news.label;
  if (!shown) return [element("strong", {}, "No verdict")];
  const sure = correction
    ? "Your correction"
    : `${percent(Math.min(news.probabilities?.[shown] ?? 0, 0.99))} sure`;
  return [
    sign(shown),
    element("strong", { class: shown }, `${NAMES[shown]} news`),
    " ",
    element("b", {}, sure),
  ];
}

/** @param {number} percentile */
function scale(percentile) {
  const drawn = element("span", {
    class: "scale",
    role: "img",
    "aria-label": rankInWords(percentile),
  });
  drawn.style.setProperty("--at", `${percentile}%`);
  return drawn;
}

/** @param {Line} line */
const lineWords = ({ name, summary, reason, percentile }) => [
  element("b", {}, name),
  element("span", { class: reason ? "summary soft" : "summary" }, ` ${reason ?? summary} `),
  percentile != null && scale(percentile),
];

/**
 * @param {HTMLElement} root
 * @param {FullLabel} label
 * @param {{ highlight: (quotes: string[]) => void, correct: ((label: Label | null) => void) | null }} actions
 */
export function drawLabel(root, label, { highlight, correct }) {
  const { news, ...others } = label.lines;
  const details = element("section", {
    id: "details",
    "aria-label": "Details",
    "aria-live": "polite",
    tabindex: "0",
  });

  /** @param {Line | null} line Null for the verdict's own pane. */
  function showDetails(line) {
    const explain = () => {
      choose(news);
      verdict.focus();
    };
    const isVerdict = !line && news.label;
    fill(
      details,
      ...(isVerdict ? verdictDetails(label, { explain, correct }) : lineDetails(line ?? news)),
    );
    for (const [shown, row] of rows) row.ariaPressed = String(shown === line);
  }

  /** @param {Line | null} line @param {Line | null} quoted */
  function choose(line, quoted = line) {
    showDetails(line);
    const isOwn = !OF_OTHER_STORIES.some((name) => others[name] === quoted);
    const evidence = (isOwn && quoted?.evidence) || [];
    highlight(evidence.filter(({ url }) => !url).map(({ text }) => text));
  }

  const rows = new Map(
    Object.entries(others).map(([key, line]) => {
      const toggle = () => choose(row.ariaPressed === "true" ? null : line);
      /** @type {HTMLButtonElement} */
      const row = button(
        { class: "line", "data-line": key, "aria-controls": "details" },
        toggle,
        ...lineWords(line),
      );
      return [line, row];
    }),
  );
  const verdict = button(
    { class: "verdict", "data-line": "news" },
    () => choose(null, news),
    ...verdictWords(label),
  );
  const alert =
    label.alert &&
    element("p", { class: "alert", title: label.alert }, element("b", {}, "Alert. "), label.alert);
  const caption = element(
    "p",
    { class: "caption" },
    element("span", { class: "soft" }, "Choose a line to see its evidence in the page"),
    element("b", {}, "Among typical news: low to high"),
  );
  showDetails(null);
  fill(root, element("div", { class: "top" }, verdict, alert, details), caption, ...rows.values());
  return verdict;
}
