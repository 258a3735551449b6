/** Timing how long the reader really attends to a page. */

import { storyAddress } from "../shared/address.js";
import { capturePage } from "../shared/capture.js";
import { count } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { panel } from "./panel.js";

const READ_AFTER_SECONDS = 10;
const REPORT_EVERY_SECONDS = 5;
const IDLE_AFTER_MS = 60_000;

/** One stay at one address. */
class Visit {
  seconds = 0;
  reported = 0;
  /** @type {boolean | null} */
  isArticle = null;

  /** @param {string} url */
  constructor(url) {
    this.url = url;
  }

  async tick() {
    this.seconds += 1;
    if (this.isArticle === null && this.seconds % READ_AFTER_SECONDS === 0) await this.enter();
    if (this.seconds - this.reported >= REPORT_EVERY_SECONDS) await this.report();
  }

  async enter() {
    const { isArticle, nudge } = await ask("startReading", { ...capturePage(), url: this.url });
    this.isArticle = isArticle;
    if (!nudge) return;
    panel.notify(
      `That makes ${count(nudge, "bad-news article")} today, your budget. Time for a break?`,
    );
  }

  async report() {
    const seconds = this.seconds - this.reported;
    if (!this.isArticle || !seconds) return;
    this.reported = this.seconds;
    await ask("addReadingTime", { url: this.url, seconds });
  }
}

/** @param {(address: string) => Promise<boolean>} isWanted */
export function timeReading(isWanted) {
  if (chrome.extension.inIncognitoContext) return;
  let visit = new Visit(storyAddress(location.href));
  let lastActive = Date.now();

  for (const type of ["scroll", "pointermove", "keydown", "visibilitychange"]) {
    addEventListener(type, () => (lastActive = Date.now()), { capture: true, passive: true });
  }
  document.addEventListener("visibilitychange", () => visit.report());

  setInterval(async () => {
    const address = storyAddress(location.href);
    if (address !== visit.url) {
      visit.report();
      visit = new Visit(address);
    }
    if (document.hidden || Date.now() - lastActive > IDLE_AFTER_MS) return;
    // While the service is down the visit stays open, and is entered on a later tick.
    if (await isWanted(address)) visit.tick().catch(() => {});
  }, 1000);
}
