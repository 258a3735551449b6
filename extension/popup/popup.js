/** The popup: label the open page, or say plainly why not. */

import { isWebAddress, outletOf, sitePattern } from "../shared/address.js";
import { capturePage } from "../shared/capture.js";
import { badToday, loadReadings } from "../shared/diet.js";
import { button, byId, element, fill, inputById } from "../shared/dom.js";
import { asProblem, ask } from "../shared/messages.js";
import { isSwitchedOn, loadSettings, switchSite } from "../shared/settings.js";
import { remedy } from "../shared/widgets.js";
import { highlight } from "./highlight.js";
import { drawLabel } from "./label.js";

/** @import { Label } from "../shared/verdict.js" */
/** @import { FullLabel } from "./label.js" */

const HEADINGS = {
  down: "Start the service",
  slow: "The service is busy",
  token: "A token is needed",
  barred: "A permission is missing",
  other: "No label this time",
};

const root = byId("label");
const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
const target = { tabId: tab.id ?? chrome.tabs.TAB_ID_NONE };

/** @param {string} heading @param {string} text @param {...(Node | null)} more */
function say(heading, text, ...more) {
  const words = [element("h2", {}, heading), element("p", {}, text)];
  fill(root, element("div", { class: "message" }, ...words, ...more));
  fill(byId("spoken"), `${heading}. ${text}`);
}

/** @param {FullLabel["article"]} article @param {string} url */
function showOrigin({ source, published }, url) {
  const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
  const date = published && format.format(new Date(published.slice(0, 10)));
  fill(byId("origin"), element("b", {}, source ?? outletOf(url)), date && ` · ${date}`);
}

/** @param {FullLabel} label @param {string} url */
function showLabel(label, url) {
  const [title, text] = [label.article.title ?? "", label.article.text];
  /** @param {Label | null} correction */
  async function correct(correction) {
    await ask("correct", { url, title, text, label: correction });
    showLabel({ ...label, correction }, url).focus();
    await showBudget();
  }
  const verdict = drawLabel(root, label, {
    highlight: (quotes) => highlight(target.tabId, quotes, `${title} ${text}`),
    correct: tab.incognito ? null : correct,
  });
  fill(byId("spoken"), verdict.innerText);
  return verdict;
}

/** @param {FullLabel} label */
function sayWhyNot({ article, lines, alert }) {
  const reason = lines.news.reason ?? "";
  const notice = alert ? element("p", {}, element("b", {}, "Alert. "), alert) : null;
  if ((article.language ?? "en") !== "en") return say("Labels are for English", reason, notice);
  const hint = "On a front page, the switch below covers bad news instead.";
  say("No article to label", reason, element("p", { class: "soft" }, hint), notice);
}

async function labelPage() {
  // The browser keeps some pages, such as its own and its store's, from every extension.
  const frames = isWebAddress(tab.url)
    ? await chrome.scripting.executeScript({ target, func: capturePage }).catch(() => [])
    : [];
  const page = frames[0]?.result;
  if (!page) return say("Open a news article", "This is not a page that extensions may read.");
  const label = await ask("label", { page, tabId: target.tabId });
  if (Object.values(label.lines).every((line) => line.reason)) return sayWhyNot(label);
  showOrigin(label.article, page.url);
  showLabel(label, page.url);
  // Times this article for the news diet, even on a site that is not switched on.
  chrome.scripting.executeScript({ target, files: ["/content/loader.js"] });
}

async function tryLabel() {
  root.ariaBusy = "true";
  try {
    await labelPage();
  } catch (error) {
    const problem = asProblem(error);
    say(
      HEADINGS[problem.kind],
      problem.message,
      remedy(problem),
      button({ class: "choice" }, tryLabel, "Try again"),
    );
  }
  root.ariaBusy = "false";
}

/** @param {string} url */
async function showSiteSwitch(url) {
  const input = inputById("site-switch");
  const refresh = async () => (input.checked = isSwitchedOn(await loadSettings(), url));
  input.addEventListener("change", () => switchSite(sitePattern(url), input.checked).then(refresh));
  fill(byId("site-name"), "Calm ", element("b", {}, outletOf(url)));
  await refresh();
  byId("site").hidden = false;
}

async function showBudget() {
  const { diet, budget } = await loadSettings();
  if (diet && budget)
    fill(byId("diet"), `Bad news today: ${badToday(await loadReadings())} of ${budget}`);
}

tryLabel();
showBudget();
if (isWebAddress(tab.url)) showSiteSwitch(tab.url);
