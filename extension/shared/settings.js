/** The reader's settings. */

import { ALL_SITES, sitePattern } from "./address.js";
import { exclusively, load, save } from "./storage.js";

/** @typedef {"mark" | "dim" | "blur" | "hide"} Treatment */
/** @typedef {typeof DEFAULTS} Settings */

export const DEFAULTS = {
  service: "http://127.0.0.1:8417",
  token: "",
  allSites: false,
  /** Sites switched on or off one by one, by permission pattern. */
  sites: /** @type {Record<string, boolean>} */ ({}),
  treatment: /** @type {Treatment} */ ("blur"),
  /** How sure the verdict must be, in per cent. */
  certainty: 60,
  goodOnly: false,
  subjects: /** @type {Record<string, "mute" | "show">} */ ({}),
  mutedWords: /** @type {string[]} */ ([]),
  quiet: false,
  quietFrom: "06:00",
  quietUntil: "09:00",
  diet: true,
  /** Bad-news articles a day, or 0 for no budget. */
  budget: 0,
};

/** @returns {Promise<Settings>} */
export const loadSettings = async () => ({ ...DEFAULTS, ...(await load(["settings"])).settings });

/** @param {(settings: Settings) => Partial<Settings>} change */
export const changeSettings = (change) =>
  exclusively(async () => {
    const settings = await loadSettings();
    await save({ settings: { ...settings, ...change(settings) } });
  });

/** @param {Settings} settings @param {string} address */
export const isSwitchedOn = (settings, address) =>
  settings.sites[sitePattern(address)] ?? settings.allSites;

/** @param {string[]} origins */
export const isGranted = (origins) => chrome.permissions.contains({ origins });

/**
 * Switch on and ask for the permission at once: the browser's question may close a popup,
 * and only a call made straight from a click may ask.
 * @param {string[]} origins
 * @param {(on: boolean) => Promise<void>} record
 */
async function switchOn(origins, record) {
  const [granted] = await Promise.all([chrome.permissions.request({ origins }), record(true)]);
  if (!granted) await record(false);
}

/** @param {string} pattern @param {boolean} on */
export function switchSite(pattern, on) {
  const record = (/** @type {boolean} */ state) =>
    changeSettings(({ sites, allSites }) => {
      const changed = { ...sites, [pattern]: state };
      if (!state && !allSites) delete changed[pattern];
      return { sites: changed };
    });
  return on ? switchOn([pattern], record) : record(false);
}

/** @param {boolean} on */
export function switchAllSites(on) {
  const record = (/** @type {boolean} */ allSites) => changeSettings(() => ({ allSites }));
  return on ? switchOn(ALL_SITES, record) : record(false);
}
