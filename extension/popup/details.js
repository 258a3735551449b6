/** The pane under the verdict: the evidence for the chosen line and how it is measured. */

import { isWebAddress } from "../shared/address.js";
import { button, element, fill, percent } from "../shared/dom.js";
import { LABELS, NAMES, subjectName } from "../shared/verdict.js";
import { sign, stack } from "../shared/widgets.js";

/** @import { Label } from "../shared/verdict.js" */
/** @import { Evidence, FullLabel, Line } from "./label.js" */

/** @param {Evidence[]} evidence */
function evidenceList(evidence) {
  const items = evidence.map(({ text, note, url }) =>
    element(
      "li",
      { class: text.length > 40 ? "long" : "" },
      isWebAddress(url)
        ? element("a", { href: url, target: "_blank", rel: "noreferrer" }, text)
        : element("q", {}, text),
      note && element("span", { class: "soft" }, ` ${note}`),
    ),
  );
  const attributes = { class: "evidence", "aria-label": "Evidence", tabindex: "0" };
  return items.length > 0 && element("ul", attributes, ...items);
}

/** @param {Line} line */
const method = (line) =>
  element("p", { class: "method" }, element("b", {}, "How this is measured. "), line.method);

/** @param {number} percentile */
export function rankInWords(percentile) {
  const rank = Math.min(Math.max(Math.round(percentile), 1), 99);
  return rank >= 50 ? `higher than ${rank}% of news` : `lower than ${100 - rank}% of news`;
}

/** @param {Line} line */
export function lineDetails(line) {
  const rank = line.percentile == null ? "" : ` (${rankInWords(line.percentile)})`;
  const reading = element("span", {}, `${line.reason ?? line.summary}${rank}`);
  const reach =
    line.outlet_reach != null &&
    element(
      "p",
      {},
      `Your other sources carry ${percent(line.outlet_reach)} of this outlet's stories.`,
    );
  return [
    element("h2", {}, `${line.name}: `, reading),
    reach,
    evidenceList(line.evidence),
    method(line),
  ];
}

/**
 * @param {FullLabel} label
 * @param {{ explain: () => void, correct: ((label: Label | null) => void) | null }} actions
 */
export function verdictDetails({ article, lines: { news }, correction }, { explain, correct }) {
  const odds = news.probabilities;
  const shares = LABELS.map((label) =>
    element(
      "span",
      {},
      sign(label),
      ` ${NAMES[label]} `,
      element("b", {}, percent(odds?.[label] ?? 0)),
    ),
  );
  const subject = news.subject && element("span", { class: "soft" }, subjectName(news.subject));
  const words = evidenceList(news.evidence.filter(({ text }) => text !== article.title));
  const actions = element("div", { class: "actions" });
  const plain = { class: "plain" };

  function offerChoices() {
    const others = LABELS.filter((label) => label !== news.label);
    const choices = others.map((label) =>
      button({ class: "choice" }, () => correct?.(label), sign(label), ` ${NAMES[label]}`),
    );
    fill(actions, "It should be", ...choices);
    choices[0].focus();
  }

  const wrong = correction
    ? button(plain, () => correct?.(null), "Undo my correction")
    : button(plain, offerChoices, "This label is wrong");
  fill(actions, button(plain, explain, "How this is measured"), correct && wrong);
  return [
    article.title && element("h2", { class: "title", title: article.title }, article.title),
    odds && stack(odds),
    element("p", { class: "shares" }, ...shares, subject),
    words && element("p", { class: "method" }, element("b", {}, "The words behind it")),
    words,
    actions,
  ];
}
