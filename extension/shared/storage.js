/** The browser's local storage, under one format version. */

export const FORMAT = 1;

/** @param {unknown} version @param {string} what */
export function refuseNewer(version, what) {
  if (typeof version === "number" && version > FORMAT) {
    throw new Error(`${what} comes from a newer newsgauge. Update the extension to use it.`);
  }
}

/**
 * @param {string[] | null} keys Null for everything.
 * @returns {Promise<Record<string, any>>}
 */
export async function load(keys) {
  const { format, ...stored } = await chrome.storage.local.get(keys && ["format", ...keys]);
  refuseNewer(format, "What this browser has stored");
  return stored;
}

/** @param {Record<string, unknown>} items */
export const save = (items) => chrome.storage.local.set({ ...items, format: FORMAT });

/**
 * Run a read followed by a write, with no other such pair in between.
 * @template T
 * @param {() => Promise<T>} change
 * @returns {Promise<T>}
 */
export const exclusively = async (change) => await navigator.locks.request("storage", change);

/** @param {string} prefix @param {() => void} listener */
export function onChange(prefix, listener) {
  chrome.storage.local.onChanged.addListener((changes) => {
    if (Object.keys(changes).some((key) => key.startsWith(prefix))) listener();
  });
}
