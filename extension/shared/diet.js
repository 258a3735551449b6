/** The articles that were read: one stored entry each, keyed by address. */

import { isWebAddress } from "./address.js";
import { corrector, loadCorrections } from "./corrections.js";
import { exclusively, FORMAT, load, refuseNewer, save } from "./storage.js";
import { LABELS } from "./verdict.js";

/** @import { Correction } from "./corrections.js" */
/** @import { Label } from "./verdict.js" */
/**
 * @typedef {object} Reading
 * @property {string} url
 * @property {string} title
 * @property {Label} label
 * @property {string | null} subject
 * @property {string} day The reader's own date when it was first read, as 2024-03-09.
 * @property {number} seconds
 */

export const READING = "read:";
const FILE_KIND = "newsgauge-diet";

/** @param {Date} date */
export const dayOf = (date) =>
  new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** @returns {Promise<Reading[]>} */
async function storedReadings() {
  const entries = Object.entries(await load(null));
  return entries.filter(([key]) => key.startsWith(READING)).map(([, reading]) => reading);
}

/** Every reading, with the reader's corrections applied. */
export async function loadReadings() {
  const correct = corrector(await loadCorrections());
  return (await storedReadings()).map((reading) => correct(reading, reading));
}

/** @param {Reading[]} readings */
export function badToday(readings) {
  const today = dayOf(new Date());
  return readings.filter(({ day, label }) => day === today && label === "bad").length;
}

export async function exportDiet() {
  const [readings, corrections] = [await storedReadings(), await loadCorrections()];
  return JSON.stringify({ kind: FILE_KIND, version: FORMAT, readings, corrections }, null, 1);
}

export const eraseDiet = () =>
  exclusively(async () => {
    const keys = (await storedReadings()).map(({ url }) => READING + url);
    await chrome.storage.local.remove([...keys, "corrections", "nudged"]);
  });

/** @param {any} item */
const isStory = (item) =>
  isWebAddress(item?.url) &&
  URL.canParse(item.url) &&
  typeof item.title === "string" &&
  LABELS.includes(item.label);

/** @param {any} item */
const isReading = (item) =>
  isStory(item) &&
  /^\d{4}-\d\d-\d\d$/.test(item.day) &&
  !Number.isNaN(Date.parse(item.day)) &&
  Number.isFinite(item.seconds) &&
  item.seconds >= 0;

/** @param {any} item */
const isCorrection = (item) => isStory(item) && typeof item.text === "string";

/** @param {unknown} items @param {(item: unknown) => boolean} isSound @param {string} name */
function refuseDamaged(items, isSound, name) {
  if (!Array.isArray(items)) throw new Error(`This file has no list of ${name}s.`);
  const damaged = items.findIndex((item) => !isSound(item));
  if (damaged >= 0) throw new Error(`In this file, ${name} ${damaged + 1} is damaged.`);
}

/** @param {string} text @returns {{ readings: Reading[], corrections: Correction[] }} */
function parseExport(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch (cause) {
    throw new Error("This file is not a newsgauge diet export: it is not valid JSON.", { cause });
  }
  if (file?.kind !== FILE_KIND) throw new Error("This file is not a newsgauge diet export.");
  refuseNewer(file.version, "This file");
  refuseDamaged(file.readings, isReading, "article");
  refuseDamaged(file.corrections, isCorrection, "correction");
  return file;
}

/**
 * Add what an export holds and this browser does not. A damaged file adds nothing.
 * @param {string} text
 */
export const importDiet = (text) =>
  exclusively(async () => {
    const file = parseExport(text);
    const stored = await load(null);
    const own = await loadCorrections();
    const corrected = new Set(own.map(({ url }) => url));
    const readings = file.readings.filter(({ url }) => !(READING + url in stored));
    const corrections = file.corrections.filter(({ url }) => !corrected.has(url));
    await save({
      ...Object.fromEntries(readings.map((reading) => [READING + reading.url, reading])),
      corrections: [...corrections, ...own],
    });
    return { readings: readings.length, corrections: corrections.length };
  });
