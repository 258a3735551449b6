/** Labels that the reader has put right. */

import { storyAddress } from "./address.js";
import { load } from "./storage.js";

/** @import { Label, Verdict } from "./verdict.js" */
/** @typedef {{ url: string, title: string, text: string, label: Label }} Correction */

/** @returns {Promise<Correction[]>} */
export const loadCorrections = async () => (await load(["corrections"])).corrections ?? [];

/** @param {string} title */
const titleKey = (title) => title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/**
 * A correction holds for its address and, on any site, for its headline.
 * @param {Correction[]} corrections
 * @returns {<V extends Verdict>(story: { url: string, title: string }, verdict: V) => V}
 */
export function corrector(corrections) {
  const byAddress = new Map(corrections.map(({ url, label }) => [url, label]));
  const byTitle = new Map(corrections.map(({ title, label }) => [titleKey(title), label]));
  byTitle.delete("");
  return ({ url, title }, verdict) => {
    const label = byAddress.get(storyAddress(url)) ?? byTitle.get(titleKey(title));
    if (!label) return verdict;
    const probabilities = { good: 0, neutral: 0, bad: 0, [label]: 1 };
    return { ...verdict, label, probabilities, corrected: true };
  };
}

/**
 * JSON Lines, as `newsgauge train --data` reads them.
 * @param {Correction[]} corrections
 */
export const trainingFile = (corrections) =>
  corrections.map((correction) => `${JSON.stringify(correction)}\n`).join("");
