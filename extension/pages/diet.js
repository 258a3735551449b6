/** The news diet page: charts, and exporting, importing and erasing what is behind them. */

import { outletOf } from "../shared/address.js";
import { loadCorrections, trainingFile } from "../shared/corrections.js";
import {
  badToday,
  dayOf,
  eraseDiet,
  exportDiet,
  importDiet,
  loadReadings,
  READING,
} from "../shared/diet.js";
import { byId, count, element, fill, inputById } from "../shared/dom.js";
import { asProblem } from "../shared/messages.js";
import { loadSettings } from "../shared/settings.js";
import { onChange } from "../shared/storage.js";
import { subjectName } from "../shared/verdict.js";
import { MEASURES, ranking, timeline, totals } from "./charts.js";

/** @import { Reading } from "../shared/diet.js" */

const LARGEST_IMPORT_MB = 50;

/** @param {string} name @param {string} value */
const isChosen = (name, value) =>
  !!document.querySelector(`[name=${name}][value=${value}]:checked`);

/** The last 14 days, or the last 12 weeks from their Mondays. @param {Reading[]} readings @param {boolean} weekly */
function periods(readings, weekly) {
  const [length, days] = weekly ? [12, 7] : [14, 1];
  const now = new Date();
  const latest = now.getDate() - (weekly ? (now.getDay() + 6) % 7 : 0);
  const start = (/** @type {number} */ index) =>
    new Date(now.getFullYear(), now.getMonth(), latest - (length - 1 - index) * days, 12);
  return Array.from({ length }, (_, index) => {
    const [from, until] = [dayOf(start(index)), dayOf(start(index + 1))];
    return {
      name: start(index).toLocaleDateString("en-GB", { day: "numeric", month: "short" }),
      readings: readings.filter(({ day }) => day >= from && day < until),
    };
  });
}

async function draw() {
  const [readings, corrections, { budget }] = await Promise.all([
    loadReadings(),
    loadCorrections(),
    loadSettings(),
  ]);
  const weekly = isChosen("period", "week");
  const measure = isChosen("measure", "time") ? MEASURES.time : MEASURES.articles;
  const groups = periods(readings, weekly);
  const recent = groups.flatMap((group) => group.readings);

  byId("empty").hidden = readings.length > 0;
  byId("charts").hidden = readings.length === 0;
  fill(byId("totals"), ...totals(recent, measure));
  fill(byId("timeline-heading"), weekly ? "By week" : "By day");
  fill(
    byId("budget"),
    budget > 0 &&
      `Today: ${badToday(readings)} of your budget of ${count(budget, "bad-news article")}.`,
  );
  fill(byId("timeline"), timeline(groups, measure));
  fill(byId("outlets"), ...ranking(recent, ({ url }) => outletOf(url), measure));
  fill(byId("subjects"), ...ranking(recent, ({ subject }) => subjectName(subject), measure));
  fill(byId("corrections"), count(corrections.length, "correction"));
  inputById("export-corrections").disabled = corrections.length === 0;
}

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  return `Exported ${name}.`;
}

async function importChosenFile() {
  const input = inputById("file");
  const [file] = input.files ?? [];
  // Otherwise choosing the same file again would not count as a change.
  input.value = "";
  if (file.size > LARGEST_IMPORT_MB * 1e6) {
    throw new Error(`This file is larger than ${LARGEST_IMPORT_MB} MB, so it is no diet export.`);
  }
  const added = await importDiet(await file.text());
  return `Added ${count(added.readings, "article")} and ${count(added.corrections, "correction")}.`;
}

/** @param {unknown} error */
const showFailure = (error) => fill(byId("outcome"), asProblem(error).message);

/** @param {string} id @param {string} type @param {() => Promise<string>} action Gives its outcome in words. */
const on = (id, type, action) =>
  byId(id).addEventListener(type, () =>
    action().then((outcome) => fill(byId("outcome"), outcome), showFailure),
  );

on("export", "click", async () =>
  download(`newsgauge-diet-${dayOf(new Date())}.json`, await exportDiet()),
);
on("export-corrections", "click", async () =>
  download("newsgauge-corrections.jsonl", trainingFile(await loadCorrections())),
);
on("file", "change", importChosenFile);
on("confirmed", "click", () => eraseDiet().then(() => "Your diet and corrections are erased."));
byId("import").addEventListener("click", () => byId("file").click());
byId("erase").addEventListener("click", () =>
  /** @type {HTMLDialogElement} */ (byId("confirm")).showModal(),
);
byId("charts").addEventListener("change", draw);
for (const prefix of [READING, "corrections", "settings"]) onChange(prefix, draw);
draw().catch(showFailure);
