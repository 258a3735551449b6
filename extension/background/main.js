/** The background script. It keeps no state of its own, so it may sleep at any time. */

import { corrector, loadCorrections } from "../shared/corrections.js";
import { asProblem, Problem } from "../shared/messages.js";
import { DEFAULTS } from "../shared/settings.js";
import { describeAlert, openCrisis, refreshAlerts } from "./alerts.js";
import { showBadge } from "./badge.js";
import { addReadingTime, startReading } from "./reading.js";
import { callService } from "./service.js";
import { followSwitches, forgetWithdrawn, releaseSites } from "./sites.js";
import { correct, forgetVerdicts, judge } from "./verdicts.js";

/** @import { FullLabel } from "../popup/label.js" */
/** @import { Settings } from "../shared/settings.js" */
/** @import { Status } from "./badge.js" */
/** @typedef {chrome.tabs.Tab & { id: number }} Tab */

const ALERT_MINUTES = 15;

/** What pages may ask for, by name. A content script's call comes with its tab. */
export const handlers = {
  /** Proves the address, the token and the model at once. */
  async check() {
    await callService("/v1/predict", { items: [{ title: "Library opens a new reading room" }] });
  },

  /** @param {{ page: { url: string, html: string }, tabId: number }} request */
  async label({ page, tabId }) {
    /** @type {FullLabel} */
    const label = await callService("/v1/label", page);
    const story = { url: page.url, title: label.article.title ?? "" };
    const own = corrector(await loadCorrections())(story, label.lines.news);
    const open = label.lines.source?.alert;
    const alert = open ? describeAlert(open) : await openCrisis();
    if (alert) await showBadge({ alert }, tabId);
    return { ...label, alert, correction: own.corrected ? own.label : null };
  },

  /** @param {{ url: string, title: string }[]} stories @param {Tab} tab */
  judge: (stories, tab) => judge(stories, tab.incognito),

  /** @param {Parameters<typeof correct>[0]} correction @param {Tab} [tab] */
  async correct(correction, tab) {
    if (tab?.incognito) throw new Problem("Nothing is remembered from a private window.");
    await correct(correction);
  },

  /** @param {{ url: string, html: string }} page @param {Tab} tab */
  startReading: async ({ url, html }, tab) =>
    tab.incognito ? { isArticle: false, nudge: undefined } : startReading(url, html),

  /** @param {{ url: string, seconds: number }} time */
  addReadingTime: ({ url, seconds }) => addReadingTime(url, seconds),

  openCrisis,

  /** @param {Status} status @param {Tab} tab */
  showStatus: (status, tab) => showBadge(status, tab.id),

  /**
   * As the user's own style sheet it is beyond the page's CSP and reaches into shadow roots.
   * @param {undefined} _
   * @param {Tab} tab
   */
  addStyles: (_, tab) =>
    chrome.scripting.insertCSS({
      target: { tabId: tab.id },
      files: ["/content/cover.css", "/content/panel.css"],
      origin: "USER",
    }),
};

chrome.runtime.onMessage.addListener(({ name, request }, sender, reply) => {
  const handler = /** @type {Record<string, Function>} */ (handlers)[name];
  handler(request, sender.tab).then(
    (/** @type {unknown} */ result) => reply({ result }),
    (/** @type {unknown} */ error) => {
      const { message, kind } = asProblem(error);
      reply({ problem: { message, kind } });
    },
  );
  return true;
});

chrome.storage.local.onChanged.addListener(async ({ settings }) => {
  if (!settings) return;
  const [before, after] = [settings.oldValue, settings.newValue].map((stored) => ({
    ...DEFAULTS,
    .../** @type {Settings} */ (stored),
  }));
  if (before.service !== after.service || before.token !== after.token) {
    forgetVerdicts().then(refreshAlerts);
  }
  await followSwitches();
  await releaseSites(before, after);
});

chrome.permissions.onAdded.addListener(followSwitches);
chrome.permissions.onRemoved.addListener(forgetWithdrawn);
chrome.alarms.onAlarm.addListener(refreshAlerts);

chrome.commands.onCommand.addListener((command, tab) => {
  // A page that is not switched on has nobody listening.
  if (tab?.id) chrome.tabs.sendMessage(tab.id, command).catch(() => {});
});

function start() {
  chrome.alarms.create({ when: Date.now(), periodInMinutes: ALERT_MINUTES });
  followSwitches();
}

chrome.runtime.onStartup.addListener(start);
chrome.runtime.onInstalled.addListener(({ reason }) => {
  start();
  if (reason === "install") chrome.tabs.create({ url: "/pages/welcome.html" });
});
