/** Telling a link to a story from every other link, with no rule for any one site. */

import { isWebAddress, outletOf, storyAddress } from "../shared/address.js";
import { addressShape, isBoilerplate, wordCount } from "./link-shapes.js";
import { ancestors, parentOf, textOf } from "./tree.js";

/**
 * @typedef {object} Headline
 * @property {HTMLAnchorElement} link
 * @property {string} url
 * @property {string} title
 * @property {boolean} isHeading The markup itself calls it a heading or a title.
 */

export const HEADING = 'h1, h2, h3, h4, h5, h6, [role="heading"]';
const TITLED = `[class*="headline" i], [class*="title" i], [class*="heading" i], [class*="__hed"],
  [data-testid*="headline" i], [data-testid*="title" i], [itemprop="headline"], [slot="title"]`;
const MENU = `nav, dialog, [role="navigation"], [role="menu"], [role="menubar"], [role="tablist"],
  [role="contentinfo"], [role="dialog"], [role="search"], [contenteditable="true"]`;
const CONTENT = 'article, section, li, main, [role="main"]';
const FURNITURE =
  /(^|[\s_-])(footer|nav|navbar|menu|breadcrumbs?|cookies?|consent|newsletter)($|[\s_-])/i;
const ADVERT = '[rel~="sponsored"], .promoted, .sponsored, .advert, .advertisement';
const LOWER_CASE = /^\p{Ll}+ /u;
const LONGEST_TITLE = 300;

/** The fewest words that make a headline, without and with markup that calls it one. */
const FEWEST_WORDS = {
  story: [3, 2],
  unclear: [5, 3],
  section: [6, 5],
  other: [Infinity, Infinity],
};

/** @type {WeakMap<Element, Headline | null>} */
const seen = new WeakMap();

/** @param {HTMLAnchorElement} link */
export function headlineOf(link) {
  if (!seen.has(link)) seen.set(link, examine(link));
  return seen.get(link) ?? null;
}

/** Look at a link afresh next time, because the page changed it. @param {Element} link */
export const forgetHeadline = (link) => seen.delete(link);

/** @param {HTMLAnchorElement} link @returns {Headline | null} */
function examine(link) {
  if (!isWebAddress(link.href) || !URL.canParse(link.href)) return null;
  const { title, isHeading } = wording(link);
  const words = wordCount(title);
  if (words < (LOWER_CASE.test(title) ? 5 : 2) || isBoilerplate(title)) return null;

  const url = storyAddress(link.href);
  const target = new URL(link.href);
  const shape = addressShape(target);
  // Link sites give short titles to other people's pages, whose addresses may be anything.
  const isPointer = isHeading && shape !== "other" && !isSameSite(target);
  if (words < (isPointer ? 3 : FEWEST_WORDS[shape][Number(isHeading)])) return null;
  if (url === storyAddress(location.href) || isInFurniture(link, shape === "story")) return null;
  if (link.closest(ADVERT) || (!isHeading && isInSentence(link, title))) return null;
  return { link, url, title: title.slice(0, LONGEST_TITLE), isHeading };
}

/** @param {URL} url */
function isSameSite({ hostname }) {
  const canonical = document.head.querySelector('link[rel="canonical"]')?.getAttribute("href");
  return [location.href, canonical].filter(isWebAddress).some((address) => {
    const own = URL.canParse(address) && outletOf(address);
    return hostname === own || hostname.endsWith(`.${own}`);
  });
}

/** The headline among a link's kicker, summary and byline. @param {HTMLAnchorElement} link */
function wording(link) {
  const whole = textOf(link);
  if (!whole || isBoilerplate(whole)) return borrowedWording(link);
  const inside = longestText(link, HEADING, 2) || longestText(link, TITLED, 3);
  if (inside) return { title: inside, isHeading: true };
  const isHeading =
    !!link.closest(HEADING) || [link, parentOf(link)].some((at) => at?.matches(TITLED));
  const blocks = [...link.querySelectorAll("p, div, strong, b")].filter(
    (at) => !at.querySelector("p, div"),
  );
  const first = wordCount(whole) > 18 && blocks.map(textOf).find((text) => wordCount(text) >= 5);
  return { title: first || whole, isHeading };
}

/** @param {Element} root @param {string} selector @param {number} fewestWords */
function longestText(root, selector, fewestWords) {
  const innermost = [...root.querySelectorAll(selector)].filter(
    (found) => !found.querySelector(selector) && !/sub-?(title|head)/i.test(found.className),
  );
  const texts = innermost.map(textOf).filter((text) => wordCount(text) >= fewestWords);
  return texts.reduce((longest, text) => (text.length > longest.length ? text : longest), "");
}

/**
 * A wordless link laid over a card, or a "Read more", stands for the card's one unlinked heading.
 * @param {HTMLAnchorElement} link
 */
function borrowedWording(link) {
  for (const card of ancestors(link, 3)) {
    if (card.childElementCount > 8 || card.matches("body, main")) break;
    const [heading, second] = card.querySelectorAll(HEADING);
    if (!heading) continue;
    if (second || heading.closest("a") || heading.querySelector("a")) break;
    const others = [...card.querySelectorAll("a")].filter((other) => other !== link);
    if (others.some((other) => wordCount(textOf(other)) > 4)) break;
    return { title: textOf(heading), isHeading: false };
  }
  return { title: "", isHeading: false };
}

/**
 * Whether a link lies in the site's menus, masthead or footer. Class names are only a hint,
 * which a story's address overrules.
 * @param {Element} link
 * @param {boolean} leadsToStory
 */
function isInFurniture(link, leadsToStory) {
  for (const outer of ancestors(link)) {
    if (outer === document.body) break;
    if (outer.matches(MENU)) return true;
    if (outer.localName === "footer" && !outer.parentElement?.closest("article, li")) return true;
    if (leadsToStory) continue;
    if (outer.localName === "header" && !outer.parentElement?.closest(CONTENT)) return true;
    const isNamed = FURNITURE.test(`${outer.id} ${outer.getAttribute("class")}`);
    if (isNamed && !outer.querySelector("main, article, h1")) return true;
  }
  return false;
}

/** Whether a link is a phrase of running text. @param {Element} link @param {string} title */
function isInSentence(link, title) {
  const outer = link.parentElement?.matches("em, i, b, strong, u") ? link.parentElement : link;
  const [before, after] = [outer.previousSibling, outer.nextSibling].map((node) =>
    node instanceof Text ? textOf(node) : "",
  );
  return wordCount(before) >= 3 || /^,? ?\p{Ll}/u.test(after) || LOWER_CASE.test(title);
}
