/** Pieces that the popup and the pages both draw. */

import { element } from "./dom.js";
import { LABELS, SIGNS } from "./verdict.js";

/** @import { Problem } from "./messages.js" */
/** @import { Label } from "./verdict.js" */

/** @param {Label} label */
export const sign = (label) =>
  element("span", { class: `sign ${label}`, "aria-hidden": "true" }, SIGNS[label]);

/** A bar of good, neutral and bad, whose numbers are always given as text too. @param {Record<Label, number>} amounts */
export function stack(amounts) {
  const parts = LABELS.filter((label) => amounts[label] > 0).map((label) => {
    const part = element("span", { class: label });
    part.style.flexGrow = String(amounts[label] * 100);
    return part;
  });
  return element("div", { class: "stack", "aria-hidden": "true" }, ...parts);
}

/** What to do about a problem with the service. @param {Problem} problem */
export function remedy({ kind }) {
  const settings = element(
    "a",
    { href: "/pages/options.html#connection", target: "_blank" },
    "settings",
  );
  if (kind === "token") return element("p", {}, "Enter its token in the ", settings, ".");
  if (kind === "barred") return element("p", {}, "Choose “Save and check” in the ", settings, ".");
  if (kind !== "down") return null;
  const commands = [
    element("code", {}, "newsgauge serve"),
    " (or ",
    element("code", {}, "make run"),
    " in a checkout)",
  ];
  return element(
    "p",
    {},
    "Start it in a terminal with ",
    ...commands,
    ". If it runs elsewhere, give its address in the ",
    settings,
    ".",
  );
}
