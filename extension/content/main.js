/** Starts and stops the features of a page as the settings change. */

import { sitePattern, storyAddress } from "../shared/address.js";
import { isSwitchedOn, loadSettings } from "../shared/settings.js";
import { onChange } from "../shared/storage.js";
import { FrontPage } from "./front-page.js";
import { timeReading } from "./reading.js";

const ARTICLE = `article, h1 ~ p ~ p, [itemtype*="Article"], meta[property^="article:"],
  meta[property="og:type"][content*="article"]`;

let settings = loadSettings();
/** @type {FrontPage | null} */
let frontPage = null;
/** On a site that is not switched on, only the page that the reader had labelled is timed. */
let labelled = "";

async function followSettings() {
  const current = await settings;
  if (isSwitchedOn(current, location.href)) {
    frontPage ??= new FrontPage(current);
    frontPage.configure(current);
  } else if (frontPage) {
    frontPage.stop();
    frontPage = null;
  }
}

/** Runs on every injection, while the rest of this module runs once. */
export async function start() {
  await followSettings();
  if (!frontPage) labelled = storyAddress(location.href);
}

/**
 * "All sites" takes in mail and banks, so there a page must at least look like an article.
 * @param {string} address
 */
async function isTimed(address) {
  const { diet, sites } = await settings;
  if (!frontPage) return diet && address === labelled;
  return diet && (sites[sitePattern(address)] ?? !!document.querySelector(ARTICLE));
}

onChange("settings", () => {
  settings = loadSettings();
  followSettings();
});
onChange("corrections", () => frontPage?.judgeAgain());

chrome.runtime.onMessage.addListener((command) => {
  if (command === "show-all") frontPage?.toggleAll();
});

timeReading(isTimed);
