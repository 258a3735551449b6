/** Finding the part of the page that belongs to one headline: its card. */

import { isWebAddress, storyAddress } from "../shared/address.js";
import { HEADING, headlineOf } from "./headlines.js";
import { ancestors, elements, links, parentOf } from "./tree.js";

/** @import { Headline } from "./headlines.js" */

const NEVER_A_CARD =
  'html, body, main, [role="main"], [role="feed"], ul, ol, dl, table, tbody, form';
const ITEM = 'article, li, tr, [role="article"], [role="listitem"]';
const LARGEST_CLUSTER = 8;
const MOST_ELEMENTS = 200;
const MOST_CHARACTERS = 1500;

/** Whether an element is small, and holds nothing but this story. @param {Element} root @param {string} url */
function holdsOnly(root, url) {
  let size = 0;
  for (const found of elements(root)) {
    if (!(found instanceof SVGElement) && ++size > MOST_ELEMENTS) return false;
    if (found.localName === "nav" || found.localName === "main") return false;
    const other = found instanceof HTMLAnchorElement && headlineOf(found);
    if (other && other.url !== url) return false;
  }
  return (
    [...root.querySelectorAll("p")].reduce((sum, p) => sum + p.textContent.length, 0) <
    MOST_CHARACTERS
  );
}

/** @param {Element} outer @param {Element} inner */
const hasSectionHeading = (outer, inner) =>
  outer.matches("section, aside") &&
  !!inner.querySelector(HEADING) &&
  [...outer.children].some((child) => child !== inner && child.matches(HEADING));

/** The largest element around a headline that holds no other story. @param {Headline} headline */
export function cardOf({ link, url }) {
  /** @type {Element} */
  let card = link;
  let isWhole = false;
  for (const outer of ancestors(link)) {
    if (outer.matches(NEVER_A_CARD) || hasSectionHeading(outer, card)) break;
    // Past a whole item only bare wrappers, such as a grid's cell, still belong to it.
    if (isWhole && outer.childElementCount > 1) break;
    if (!holdsOnly(outer, url)) break;
    card = outer;
    isWhole ||= outer.matches(ITEM) && !!outer.querySelector("img, picture, video");
  }
  return card;
}

/**
 * A card may link to its story several times: from the summary, the caption, an overlay.
 * @param {Headline} headline
 */
export function leadsItsCard(headline) {
  if (headline.isHeading) return true;
  const rivals = [...links(cardOf(headline))].map(headlineOf).filter((rival) => rival !== null);
  return (rivals.find((rival) => rival.isHeading) ?? rivals[0] ?? headline) === headline;
}

/**
 * What belongs to a story outside its card: the picture and summary of a lead story that has
 * others listed under it, or of one whose parts are loose in a shared container.
 * @param {Headline} headline
 * @param {Element} card
 */
export function looseParts({ link, url }, card) {
  const item = card.matches(ITEM) ? null : [...ancestors(card, 5)].find((up) => up.matches(ITEM));
  const leads = item && leadsCluster(link, item);
  /** @type {Element[]} */
  const parts = [];
  for (const inner of [card, ...ancestors(card, leads ? 4 : 2)]) {
    if (inner === item || !parentOf(inner)) break;
    for (const step of /** @type {const} */ (["previousElementSibling", "nextElementSibling"])) {
      for (let next = inner[step]; next && holdsOnly(next, url); next = next[step]) {
        const isSummary = inner === card && step === "nextElementSibling" && next.matches("p, dd");
        if (!leads && !isSummary && !linksTo(next, url)) break;
        parts.push(next);
      }
    }
  }
  return parts;
}

/**
 * Whether a link is the first of a few stories, and not merely of a whole page of them.
 * @param {Element} link
 * @param {Element} item
 */
function leadsCluster(link, item) {
  const urls = new Set();
  for (const other of links(item)) {
    const headline = headlineOf(other);
    if (!headline) continue;
    if (!urls.size && other !== link) return false;
    if (urls.add(headline.url).size > LARGEST_CLUSTER) return false;
  }
  return item.querySelector("h1")?.contains(link) ?? true;
}

/** @param {Element} root @param {string} url */
const linksTo = (root, url) =>
  [...links(root)].some(
    ({ href }) => isWebAddress(href) && URL.canParse(href) && storyAddress(href) === url,
  );
