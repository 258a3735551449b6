/** The links still to be looked at, as the page grows and changes: nearest the screen first. */

import { restoreIfCopied } from "./cover.js";
import { forgetHeadline, headlineOf } from "./headlines.js";
import { afterLayout, paced, startSlice } from "./pacing.js";
import { ancestors, elements, links } from "./tree.js";

const BATCH = 120;
const OPENING = { links: 300, headlines: 20 };
const NOT_DRAWN = 1e9;
const WATCHED = { childList: true, characterData: true, subtree: true, attributeFilter: ["href"] };

export class LinkQueue {
  /** Parts of the page not searched yet. @type {Set<Element>} */
  #changed = new Set([document.documentElement]);
  /** Each link with its distance from the top of the page. @type {Map<HTMLAnchorElement, number>} */
  #waiting = new Map();
  /** Custom elements that may still attach a shadow root. @type {Set<Element>} */
  #undefined = new Set();
  #isOpening = document.readyState === "interactive";
  #observer;
  #signal;

  /** @param {() => void} onChange @param {AbortSignal} signal */
  constructor(onChange, signal) {
    this.#signal = signal;
    this.#observer = new MutationObserver((records) => {
      records.forEach((record) => this.#note(record));
      onChange();
    });
    this.#observer.observe(document.documentElement, WATCHED);
    // Attaching a shadow root is not a mutation that can be observed.
    const timer = setInterval(() => this.#noteDefined() && onChange(), 500);
    signal.addEventListener("abort", () => {
      this.#observer.disconnect();
      clearInterval(timer);
    });
  }

  get isEmpty() {
    return !this.#changed.size && !this.#waiting.size;
  }

  /** The links on screen or, when there are none left, the nearest others. */
  async next() {
    if (this.#isOpening) return this.#opening();
    if (this.#changed.size) await this.#search();
    const distance = (/** @type {number} */ top) => Math.max(above - top, top - below, 0);
    const [above, below] = [scrollY - 100, scrollY + innerHeight + 300];
    const sorted = [...this.#waiting].sort(([, a], [, b]) => distance(a) - distance(b));
    const onScreen = sorted.filter(([, top]) => !distance(top));
    const batch = (onScreen.length ? onScreen : sorted).slice(0, BATCH).map(([link]) => link);
    for (const link of batch) this.#waiting.delete(link);
    return batch;
  }

  /** A new page's first links, which can be judged while the browser is still laying it out. */
  #opening() {
    this.#isOpening = false;
    const first = links(document.documentElement).take(OPENING.links).filter(headlineOf);
    const batch = [...first.take(OPENING.headlines)];
    startSlice();
    return batch;
  }

  async #search() {
    await afterLayout();
    const roots = this.#changed;
    this.#changed = new Set();
    await paced(everythingIn(roots), this.#signal, (found) => {
      restoreIfCopied(found);
      if (found.shadowRoot) this.#observer.observe(found.shadowRoot, WATCHED);
      else if (found.localName.includes("-") && !found.matches(":defined"))
        this.#undefined.add(found);
      if (!(found instanceof HTMLAnchorElement)) return;
      forgetHeadline(found);
      const { top, height } = found.getBoundingClientRect();
      this.#waiting.set(found, top || height ? top + scrollY : NOT_DRAWN);
    });
  }

  /** @param {MutationRecord} record */
  #note({ target, addedNodes }) {
    const link = [target, ...ancestors(target, 6)].find((at) => at instanceof HTMLAnchorElement);
    for (const node of link ? [link] : addedNodes) {
      if (node instanceof Element) this.#changed.add(node);
    }
  }

  #noteDefined() {
    const settled = [...this.#undefined].filter((at) => !at.isConnected || at.matches(":defined"));
    for (const host of settled) {
      this.#undefined.delete(host);
      this.#changed.add(host);
    }
    return settled.length > 0;
  }
}

/** @param {Set<Element>} roots */
function* everythingIn(roots) {
  for (const root of roots) {
    if (root.isConnected && ![...ancestors(root)].some((up) => roots.has(up)))
      yield* elements(root);
  }
}
