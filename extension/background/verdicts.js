/** Verdicts on headlines, from a cache where possible, and the reader's corrections to them. */

import { storyAddress } from "../shared/address.js";
import { corrector, loadCorrections } from "../shared/corrections.js";
import { exclusively, save } from "../shared/storage.js";
import { callService } from "./service.js";

/** @import { Correction } from "../shared/corrections.js" */
/** @import { Label, Verdict } from "../shared/verdict.js" */

const CACHED = "verdict:";
// Short enough that a retrained model soon shows.
const FRESH_MS = 60 * 60_000;
const CORRECTION_CHARACTERS = 5000;

// Session storage outlives a sleeping worker and never reaches the disk.
const cache = chrome.storage.session;

export const forgetVerdicts = () => cache.clear();

/**
 * @param {{ url: string, title: string }[]} stories
 * @param {boolean} incognito Leave no trace in the cache.
 * @returns {Promise<Verdict[]>}
 */
export async function judge(stories, incognito) {
  const titles = [...new Set(stories.map(({ title }) => title))];
  /** @type {Record<string, Verdict & { at: number }>} */
  const known = await cache.get(titles.map((title) => CACHED + title));
  const at = Date.now();
  const missing = titles.filter((title) => !(at - known[CACHED + title]?.at < FRESH_MS));
  if (missing.length) {
    const items = missing.map((title) => ({ title }));
    const { results } = await callService("/v1/predict", { items });
    const fresh = Object.fromEntries(
      missing.map((title, index) => [CACHED + title, { ...results[index], at }]),
    );
    Object.assign(known, fresh);
    // A full cache starts again.
    if (!incognito) cache.set(fresh).catch(forgetVerdicts);
  }
  const correct = corrector(await loadCorrections());
  return stories.map((story) => correct(story, known[CACHED + story.title]));
}

/** @param {Omit<Correction, "label"> & { label: Label | null }} correction Null withdraws it. */
export const correct = ({ url, title, text, label }) =>
  exclusively(async () => {
    const address = storyAddress(url);
    const corrections = (await loadCorrections()).filter(
      (other) => other.url !== address && !(title && other.title === title),
    );
    if (label) {
      corrections.push({ url: address, title, text: text.slice(0, CORRECTION_CHARACTERS), label });
    }
    await save({ corrections });
  });
