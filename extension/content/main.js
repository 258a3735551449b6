/** Starts and stops the features of a page as the settings change. */

import { storyAddress } from "../shared/address.js";
import { isSwitchedOn, loadSettings } from "../shared/settings.js";
import { onChange } from "../shared/storage.js";
import { FrontPage } from "./front-page.js";
import { timeReading } from "./reading.js";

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
    labelled = "";
  }
}

/** Runs on every injection, while the rest of this module runs once. */
export function start() {
  labelled = storyAddress(location.href);
  followSettings();
}

onChange("settings", () => {
  settings = loadSettings();
  followSettings();
});
onChange("corrections", () => frontPage?.judgeAgain());

chrome.runtime.onMessage.addListener((command) => {
  if (command === "show-all") frontPage?.toggleAll();
});

timeReading(async (address) => (await settings).diet && (!!frontPage || address === labelled));
