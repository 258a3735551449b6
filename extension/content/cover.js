/** Covering one card. Only attributes are added, so the page can be put back exactly. */

import { cardOf, looseParts } from "./cards.js";
import { ancestors } from "./tree.js";

/** @import { Ruling } from "../shared/rules.js" */
/** @import { Headline } from "./headlines.js" */

export class Cover {
  /** @type {[Element, string, string | null][]} */
  #originals = [];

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
    for (const [target, name, value] of this.#originals.splice(0).reverse()) {
      if (value === null) target.removeAttribute(name);
      else target.setAttribute(name, value);
    }
  }

  /** Leave keyboards and screen readers one stop, which says what it is. @param {string} name */
  #silence(name) {
    this.#set(this.link, "aria-label", name);
    if (this.link.hasAttribute("aria-labelledby")) this.#set(this.link, "aria-labelledby", "");
    for (const part of this.parts.slice(1)) this.#set(part, "inert", "");
    for (const inner of [this.link, ...ancestors(this.link)]) {
      if (inner === this.card) break;
      for (const sibling of inner.parentNode?.children ?? []) {
        if (sibling !== inner) this.#set(sibling, "inert", "");
      }
    }
  }

  /** @param {Element} target @param {string} name @param {string} value */
  #set(target, name, value) {
    const original = target.getAttribute(name);
    // A part that two covers share is restored by the one that changed it.
    if (original === value) return;
    this.#originals.push([target, name, original]);
    target.setAttribute(name, value);
  }
}
