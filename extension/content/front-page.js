/** Calming a page: find its headlines, have them judged, and cover those the reader chose. */

import { asProblem, ask } from "../shared/messages.js";
import { isQuiet, rulesFor } from "../shared/rules.js";
import { leadsItsCard } from "./cards.js";
import { Cover, restoreIfCopied } from "./cover.js";
import { headlineOf } from "./headlines.js";
import { LinkQueue } from "./link-queue.js";
import { paced } from "./pacing.js";
import { panel } from "./panel.js";
import { ancestors, elements } from "./tree.js";

/** @import { Settings } from "../shared/settings.js" */
/** @import { Verdict } from "../shared/verdict.js" */
/** @import { Headline } from "./headlines.js" */
/** @typedef {Headline & { verdict?: Verdict, cover?: Cover }} Story */

const BATCH = 100;
const SLOW_MS = 2000;
const RETRY_MS = 5000;
const ALERT_MS = 60_000;

export class FrontPage {
  /** @type {Map<Element, Story>} */
  #stories = new Map();
  /** Stories that wait for a verdict. @type {Set<Story>} */
  #unjudged = new Set();
  /** Addresses of the stories that the reader chose to see. @type {Set<string>} */
  #shown = new Set();
  #allShown = false;
  #rulesChanged = false;
  #running = false;
  #problem = "";
  /** @type {string | null} */
  #alert = null;
  #abort = new AbortController();
  #signal = this.#abort.signal;
  /** @type {LinkQueue | null} */
  #queue = null;
  #settings;
  #quiet = false;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
    const signal = this.#signal;
    addEventListener("click", (event) => this.#showClicked(event), { capture: true, signal });
    if (document.readyState !== "loading") this.#start();
    else document.addEventListener("DOMContentLoaded", () => this.#start(), { signal });
    panel.addStyles();
  }

  /** @param {Settings} settings */
  configure(settings) {
    this.#settings = settings;
    this.#quiet = isQuiet(settings, new Date());
    this.#rulesChanged = true;
    this.#problem = "";
    this.#run();
  }

  judgeAgain() {
    this.#unjudged = new Set(this.#stories.values());
    this.#run();
  }

  toggleAll() {
    this.#allShown = !this.#allShown;
    this.#shown.clear();
    this.configure(this.#settings);
  }

  stop() {
    this.#abort.abort();
    for (const story of this.#stories.values()) story.cover?.remove();
    for (const found of elements(document.documentElement)) restoreIfCopied(found);
    panel.remove();
    ask("showStatus", { alert: this.#alert });
  }

  #start() {
    this.#queue = new LinkQueue(() => this.#run(), this.#signal);
    const timers = [
      setInterval(() => this.#retry(), RETRY_MS),
      setInterval(() => this.#checkAlert(), ALERT_MS),
    ];
    this.#signal.addEventListener("abort", () => timers.forEach(clearInterval));
    this.#run();
    this.#checkAlert();
  }

  #retry() {
    if (this.#quiet !== isQuiet(this.#settings, new Date())) this.configure(this.#settings);
    else if (this.#problem && !document.hidden) this.#run(true);
  }

  async #checkAlert() {
    this.#alert = await ask("openCrisis");
    this.#report();
  }

  /** Work until nothing is left. Only one run changes the page at a time. */
  async #run(retry = false) {
    if (this.#running || !this.#queue) return;
    this.#running = true;
    try {
      for (; ; retry = false) {
        if (this.#rulesChanged) await this.#applyRules();
        else if (this.#unjudged.size && (retry || !this.#problem)) await this.#judge();
        else if (!this.#queue.isEmpty) await this.#find(await this.#queue.next());
        else break;
        this.#report();
      }
      this.#report();
    } catch (error) {
      if (!this.#signal.aborted) throw error;
    } finally {
      this.#running = false;
    }
  }

  async #applyRules() {
    this.#rulesChanged = false;
    const stories = [...this.#stories.values()];
    while (stories.length) await this.#treat(stories.splice(0, BATCH));
  }

  /** @param {HTMLAnchorElement[]} links */
  async #find(links) {
    /** @type {Set<Story>} */
    const changed = new Set();
    const cards = new Map(this.#covered().map((story) => [story.cover?.card, story]));
    await paced(links, this.#signal, (link) => {
      const [headline, known] = [headlineOf(link), this.#stories.get(link)];
      if (known?.title === headline?.title && known?.url === headline?.url) return;
      if (known) this.#forget(known);
      if (!headline || !leadsItsCard(headline)) return;
      const story = { ...headline };
      this.#stories.set(link, story);
      this.#unjudged.add(story);
      changed.add(story);
      // What looked like one story's card was a list that has now grown.
      const outgrown = [...ancestors(link)].map((up) => cards.get(up)).find(Boolean);
      if (!outgrown) return;
      this.#uncover(outgrown);
      changed.add(outgrown);
    });
    // Muted words need no verdict.
    await this.#treat([...changed]);
  }

  async #judge() {
    const batch = [...this.#unjudged].slice(0, BATCH);
    for (const story of batch) this.#unjudged.delete(story);
    const slow = setTimeout(() => {
      this.#problem ||= "The service is slow to answer.";
      this.#report();
    }, SLOW_MS);
    try {
      const verdicts = await ask(
        "judge",
        batch.map(({ url, title }) => ({ url, title })),
      );
      batch.forEach((story, index) => (story.verdict = verdicts[index]));
      this.#problem = "";
    } catch (error) {
      this.#unjudged = new Set([...batch, ...this.#unjudged]);
      this.#problem = asProblem(error).message;
    }
    clearTimeout(slow);
    await this.#treat(batch);
  }

  /** @param {Story[]} stories */
  async #treat(stories) {
    const rule = rulesFor(this.#settings, new Date());
    /** @type {Map<Story, Cover>} */
    const planned = new Map();
    await paced(stories, this.#signal, (story) => {
      const isShown = this.#allShown || this.#shown.has(story.url);
      const ruling = isShown ? null : rule(story.title, story.verdict);
      const old = story.cover?.ruling;
      if (old?.treatment === ruling?.treatment && old?.reason === ruling?.reason) return;
      this.#uncover(story);
      if (ruling) planned.set(story, new Cover(story, ruling));
    });
    await paced(planned, this.#signal, ([story, cover]) => {
      if (this.#stories.get(story.link) !== story) return;
      story.cover = cover;
      cover.apply();
    });
  }

  /** @param {Story} story */
  #uncover(story) {
    story.cover?.remove();
    story.cover = undefined;
  }

  /** @param {Story} story */
  #forget(story) {
    this.#uncover(story);
    this.#stories.delete(story.link);
    this.#unjudged.delete(story);
  }

  #covered() {
    return [...this.#stories.values()].filter((story) => story.cover);
  }

  /** @param {MouseEvent} event */
  #showClicked(event) {
    const path = new Set(event.composedPath());
    const story = this.#covered().find(
      ({ cover }) =>
        cover?.ruling.treatment !== "mark" && cover?.parts.some((part) => path.has(part)),
    );
    if (!story) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.#show(story);
  }

  /** @param {Story} story */
  #show(story) {
    if (story.cover?.ruling.reason === "Bad news") panel.offerCorrection(story);
    this.#shown.add(story.url);
    for (const same of this.#covered()) if (same.url === story.url) this.#uncover(same);
    this.#report();
  }

  #report() {
    if (this.#signal.aborted) return;
    for (const story of this.#stories.values()) if (!story.link.isConnected) this.#forget(story);
    panel.showStatus({
      covered: this.#covered(),
      allShown: this.#allShown,
      quiet: this.#quiet,
      alert: this.#alert,
      problem: this.#problem,
      show: (story) => this.#show(story),
      toggleAll: () => this.toggleAll(),
    });
  }
}
