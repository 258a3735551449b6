/** Covering one card. Only attributes are added, so the page can be put back exactly. */

import { cardOf, looseParts } from "./cards.js";
import { ancestors } from "./tree.js";

/** @import { Ruling } from "../shared/rules.js" */
/** @import { Headline } from "./headlines.js" */

/** The page's own attributes are noted on the element, so that a copy can be restored as well. */
const ORIGINALS = "data-newsgauge-originals";

/** @type {WeakSet<Element>} */
const edited = new WeakSet();

/** @param {Element} target @returns {Record<string, string | null>} */
const originalsOf = (target) => JSON.parse(target.getAttribute(ORIGINALS) ?? "{}");

/** @param {Element} target */
function restore(target) {
  for (const [name, value] of Object.entries(originalsOf(target))) {
    if (value === null) target.removeAttribute(name);
    else target.setAttribute(name, value);
  }
  target.removeAttribute(ORIGINALS);
  edited.delete(target);
}

/** Carousels and page caches copy cards, covers and all. @param {Element} found */
export function restoreIfCopied(found) {
  if (found.hasAttribute(ORIGINALS) && !edited.has(found)) restore(found);
}

export class Cover {
  /** @type {Set<Element>} */
  #targets = new Set();

  /**
   * Only reads the page, so that many covers can be planned before any forces a new layout.
   * @param {Headline} headline
   * @param {Ruling} ruling
   */
  constructor(headline, ruling) {
    this.link = headline.link;
    this.ruling = ruling;
    this.card = cardOf(headline);
    this.parts = [this.card, ...looseParts(headline, this.card)];
    this.isStatic = getComputedStyle(this.card).position === "static";
    // The tag takes a pseudo-element that the page leaves free.
    this.tag = getComputedStyle(this.card, "::after").content === "none" ? "after" : "before";
  }

  apply() {
    const { treatment, reason } = this.ruling;
    for (const part of this.parts) this.#set(part, "data-newsgauge", treatment);
    this.#set(
      this.card,
      `data-newsgauge-${this.tag}`,
      treatment === "mark" ? reason : `${reason} · Show`,
    );
    if (this.isStatic) this.#set(this.card, "data-newsgauge-anchor", "");
    if (treatment === "mark") this.#set(this.link, "aria-description", reason);
    else if (treatment !== "hide") this.#silence(`${reason}, covered. Activate to show.`);
  }

  remove() {
    this.#targets.forEach(restore);
  }

  /** Leave keyboards and screen readers one stop, which says what it is. @param {string} name */
  #silence(name) {
    this.#set(this.link, "aria-label", name);
    if (this.link.hasAttribute("aria-labelledby")) this.#set(this.link, "aria-labelledby", "");
    for (const part of this.parts.slice(1)) {
      // Not inert itself, or a click on it would miss.
      this.#set(part, "aria-hidden", "true");
      this.#set(part, "tabindex", "-1");
      for (const child of part.children) this.#set(child, "inert", "");
    }
    for (const inner of [this.link, ...ancestors(this.link)]) {
      if (inner === this.card) break;
      for (const sibling of inner.parentNode?.children ?? []) {
        if (sibling !== inner) this.#set(sibling, "inert", "");
      }
    }
  }

  /** @param {Element} target @param {string} name @param {string} value */
  #set(target, name, value) {
    const originals = { [name]: target.getAttribute(name), ...originalsOf(target) };
    target.setAttribute(ORIGINALS, JSON.stringify(originals));
    target.setAttribute(name, value);
    this.#targets.add(target);
    edited.add(target);
  }
}
