/** The small panel in the page's corner: the counter, an alert, and a passing notice. */

import { button, count, element, fill } from "../shared/dom.js";
import { ask } from "../shared/messages.js";
import { NAMES, subjectName } from "../shared/verdict.js";

/** @import { Label } from "../shared/verdict.js" */
/** @import { Story } from "./front-page.js" */
/**
 * @typedef {object} PageStatus
 * @property {Story[]} covered
 * @property {boolean} allShown
 * @property {boolean} quiet
 * @property {string | null} alert
 * @property {string} problem
 * @property {(story: Story) => void} show
 * @property {() => void} toggleAll
 */

const OFFER_MS = 12_000;
const ROW = { class: "newsgauge-row" };
const ACTION = { class: "newsgauge-action" };

class Panel {
  #host = document.createElement("newsgauge-panel");
  #alert = element("div", ROW);
  #notice = element("div", ROW);
  #list = element("div", { class: "newsgauge-list" });
  #counter = element("div", ROW);
  #tally = element("span");
  #listToggle = button({ ...ACTION, "aria-expanded": "false" }, () => this.#toggleList(), "List");
  #allToggle = button(ACTION, () => this.#status?.toggleAll());
  /** @type {PageStatus | null} */
  #status = null;
  #styled = false;
  #drawn = "";
  #dismissedAlert = "";
  #noticeTimer = 0;

  constructor() {
    const spoken = element("div", { role: "status" }, this.#alert, this.#notice);
    const box = element("aside", { class: "newsgauge-box", "aria-label": "newsgauge" });
    box.append(spoken, this.#list, this.#counter);
    this.#host.attachShadow({ mode: "open" }).append(box);
  }

  addStyles() {
    if (!this.#styled) ask("addStyles");
    this.#styled = true;
  }

  /** Update the counter and the toolbar icon. @param {PageStatus} status */
  showStatus(status) {
    this.#status = status;
    const { allShown, quiet, alert, problem } = status;
    const covered = new Set(status.covered.map(({ url }) => url)).size;
    const treatments = new Set(status.covered.map(({ cover }) => cover?.ruling.treatment));
    const summary = JSON.stringify([covered, [...treatments], allShown, quiet, alert, problem]);
    if (summary === this.#drawn) return;
    this.#drawn = summary;
    ask("showStatus", { covered, alert, problem });

    const verb = treatments.size === 1 && treatments.has("mark") ? "marked" : "covered";
    const tally = `${count(covered, "story", "stories")} ${verb}${quiet ? " in quiet hours" : ""}`;
    fill(this.#tally, allShown ? "All stories shown" : tally);
    fill(this.#allToggle, allShown ? "Cover again" : "Show all");
    this.#listToggle.hidden = !treatments.has("hide");
    // The buttons stay in place, so that one that has the focus keeps it.
    if (!covered && !allShown) fill(this.#counter);
    else if (!this.#tally.parentNode)
      fill(this.#counter, this.#tally, this.#listToggle, this.#allToggle);
    this.#drawList();
    this.#drawAlert();
  }

  /** @param {...(Node | string)} content */
  notify(...content) {
    clearTimeout(this.#noticeTimer);
    const [text, ...actions] = content;
    fill(
      this.#notice,
      element("span", {}, text),
      ...actions,
      this.#closer(() => fill(this.#notice)),
    );
    this.#attach();
  }

  /** @param {Story} story */
  offerCorrection({ url, title }) {
    if (chrome.extension.inIncognitoContext) return;
    const choice = (/** @type {Label} */ label) =>
      button(
        ACTION,
        async ({ isTrusted }) => {
          // The page's own scripts can reach this button, but may not correct anything.
          if (!isTrusted) return;
          await ask("correct", { url, title, text: "", label });
          this.#notifyBriefly(`Remembered as ${label} news.`);
        },
        NAMES[label],
      );
    this.#notifyBriefly("This label is wrong? It is", choice("neutral"), choice("good"));
  }

  remove() {
    this.#status = null;
    this.#drawn = "";
    for (const part of [this.#alert, this.#notice, this.#list, this.#counter]) fill(part);
    this.#host.remove();
  }

  /** @param {...(Node | string)} content */
  #notifyBriefly(...content) {
    this.notify(...content);
    this.#noticeTimer = setTimeout(() => {
      if (!this.#notice.matches(":hover, :focus-within")) fill(this.#notice);
      this.#attach();
    }, OFFER_MS);
  }

  #drawAlert() {
    const alert = this.#status?.alert;
    const dismiss = () => {
      this.#dismissedAlert = alert ?? "";
      fill(this.#alert);
    };
    if (!alert || alert === this.#dismissedAlert) fill(this.#alert);
    else if (this.#alert.firstChild?.textContent !== alert) {
      fill(this.#alert, element("span", {}, alert), this.#closer(dismiss));
    }
    this.#attach();
  }

  #toggleList() {
    this.#listToggle.ariaExpanded = String(this.#listToggle.ariaExpanded !== "true");
    this.#drawList();
  }

  /** Hidden stories leave nothing to click, so they are listed, by subject and not by headline. */
  #drawList() {
    const isOpen = this.#listToggle.ariaExpanded === "true" && !this.#listToggle.hidden;
    const stories = new Map(isOpen ? this.#status?.covered.map((story) => [story.url, story]) : []);
    const rows = [...stories.values()].map((story) => {
      const name = `${story.cover?.ruling.reason}: ${subjectName(story.verdict?.subject)}`;
      const show = () => {
        this.#status?.show(story);
        story.link.focus();
      };
      const action = button({ ...ACTION, "aria-label": `Show ${name}` }, show, "Show");
      return element("div", ROW, element("span", {}, name), action);
    });
    fill(this.#list, ...rows);
  }

  /** @param {() => void} close */
  #closer(close) {
    const action = () => {
      close();
      this.#attach();
    };
    return button({ ...ACTION, "aria-label": "Dismiss" }, action, "×");
  }

  /** The panel is in the page only while it has something to say. */
  #attach() {
    this.addStyles();
    if (![this.#alert, this.#notice, this.#counter].some((row) => row.firstChild))
      this.#host.remove();
    else if (!this.#host.isConnected) document.documentElement.append(this.#host);
  }
}

export const panel = new Panel();
