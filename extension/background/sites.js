/** Running the content script on the sites that are both switched on and permitted. */

import { ALL_SITES, sitePattern } from "../shared/address.js";
import { changeSettings, isGranted, isSwitchedOn, loadSettings } from "../shared/settings.js";

/** @import { Settings } from "../shared/settings.js" */

const SCRIPT = {
  id: "page",
  js: ["content/loader.js"],
  runAt: /** @type {const} */ ("document_start"),
};

/** @param {string[]} patterns */
async function granted(patterns) {
  const answers = await Promise.all(patterns.map((pattern) => isGranted([pattern])));
  return patterns.filter((_, index) => answers[index]);
}

/** @param {Settings} settings @param {boolean} on */
const switched = ({ sites }, on) => Object.keys(sites).filter((site) => sites[site] === on);

/** @param {Settings} settings */
const wanted = (settings) => [...(settings.allSites ? ALL_SITES : []), ...switched(settings, true)];

/** Bring the registered script, and the tabs already open, in line with the settings. */
export const followSwitches = () =>
  navigator.locks.request("sites", async () => {
    const settings = await loadSettings();
    const matches = await granted(wanted(settings));
    const script = { ...SCRIPT, matches, excludeMatches: switched(settings, false) };
    const [registered] = await chrome.scripting.getRegisteredContentScripts();
    if (!matches.length) return chrome.scripting.unregisterContentScripts();
    if (registered) await chrome.scripting.updateContentScripts([script]);
    else await chrome.scripting.registerContentScripts([script]);
    for (const { id: tabId, url } of await chrome.tabs.query({ url: matches })) {
      if (!tabId || !url || !isSwitchedOn(settings, url)) continue;
      // A tab that is unloaded or shows an error page takes no script, and needs none.
      chrome.scripting.executeScript({ target: { tabId }, files: SCRIPT.js }).catch(() => {});
    }
  });

/**
 * Hand back the permission of each site that was switched off. That for all sites is kept:
 * Chrome would take every narrower one away with it, the service's too.
 * @param {Settings} before
 * @param {Settings} after
 */
export async function releaseSites(before, after) {
  const needed = [
    ...switched(after, true),
    sitePattern(after.service),
    ...(chrome.runtime.getManifest().host_permissions ?? []),
  ];
  const origins = switched(before, true).filter((pattern) => !needed.includes(pattern));
  if (origins.length) await chrome.permissions.remove({ origins });
}

/** Switch off whatever the reader withdrew in the browser's own settings. */
export async function forgetWithdrawn() {
  const patterns = wanted(await loadSettings());
  const kept = await granted(patterns);
  const lost = patterns.filter((pattern) => !kept.includes(pattern));
  if (!lost.length) return;
  await changeSettings(({ sites, allSites }) => ({
    allSites: allSites && !ALL_SITES.some((pattern) => lost.includes(pattern)),
    sites: Object.fromEntries(Object.entries(sites).filter(([site]) => !lost.includes(site))),
  }));
}
