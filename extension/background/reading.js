/** Counting what is read, once, and keeping to the daily budget. */

import { badToday, dayOf, loadReadings, READING } from "../shared/diet.js";
import { loadSettings } from "../shared/settings.js";
import { exclusively, load, save } from "../shared/storage.js";
import { callService } from "./service.js";

/** @import { Reading } from "../shared/diet.js" */

/**
 * Enter a page in the diet, if it is an article.
 * @param {string} url
 * @param {string} html
 * @returns {Promise<{ isArticle: boolean, nudge?: number }>}
 */
export async function startReading(url, html) {
  const key = READING + url;
  if ((await load([key]))[key]) return { isArticle: true };
  const { article, lines } = await callService("/v1/label", { url, html });
  const { label, subject = null } = lines.news;
  if (!label) return { isArticle: false };
  return exclusively(async () => {
    const day = dayOf(new Date());
    const reading = { url, title: article.title ?? "", label, subject, day, seconds: 0 };
    // Another tab may have entered it while the service was answering.
    await save({ [key]: reading, ...(await load([key])) });
    return { isArticle: true, nudge: label === "bad" ? await dueNudge(day) : undefined };
  });
}

/** @param {string} url @param {number} seconds */
export const addReadingTime = (url, seconds) =>
  exclusively(async () => {
    const key = READING + url;
    /** @type {Reading | undefined} */
    const reading = (await load([key]))[key];
    if (reading) await save({ [key]: { ...reading, seconds: reading.seconds + seconds } });
  });

/**
 * The budget, the first time it is reached in a day.
 * @param {string} today
 */
async function dueNudge(today) {
  const { budget } = await loadSettings();
  if (!budget || (await load(["nudged"])).nudged === today) return undefined;
  if (badToday(await loadReadings()) < budget) return undefined;
  await save({ nudged: today });
  return budget;
}
