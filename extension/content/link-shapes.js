/** What a link's address and wording say about where it leads. */

const LISTING =
  /\/(tags?|topics?|categor(y|ies)|sections?|series|authors?|by|people|profiles?|users?|contributors?|staff|newsletters?)\/[^/]*\/?$/i;
const HOUSEKEEPING =
  /\/(log-?in|sign-?(in|up)|register|subscri(be|ptions?)|account|premium|newsletters?|donate|help|about(-us)?|contact(-us)?|careers|advertis(e|ing)|(privacy|cookies?)(-policy)?|terms(-of-\w+)?)(\.html?)?\/?$/i;
const SHOP = /(^|\.)(doubleclick\.net|(googleadservices|play\.google|(apps|itunes)\.apple)\.com)$/;
const STORY_PATH =
  /\d{5}|\/(19|20)\d\d\/|([^/_-]+[_-]){3}[^/_-]|\/(articles?|stor(y|ies)|posts?|videos?|watch|reviews?|live|p)\/[^/]|\/(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{7,}\/?$|[?&](\w*id|p|story|article)=/i;

const INVITATION =
  /^(skip to|jump to|back to top|sign (up|in)\b|log ?in\b|subscribe\b|(read|learn|see|show|view|load|find out) (more|all|the full|full)\b|continue reading|click here|more (from|in|on|stories|news)\b|follow us|contact us|(let|tell) us\b|share (on|this|your)\b|(get|download) (our|the) .*(app|newsletter)\b)|\b(privacy|cookie) (policy|settings|choices)\W*$|^terms (of|and|&) |[-–:|] sign up$/i;
const TALLY = /^(updated |about )?(\d[\d,.]*k?|an?) \w+( ago)?$|^\d+ min(ute)?s? read$/i;

/**
 * @param {URL} url
 * @returns {"story" | "unclear" | "section" | "other"} A section may yet be a story with a short name.
 */
export function addressShape({ hostname, pathname, search, hash }) {
  if (LISTING.test(pathname) || HOUSEKEEPING.test(pathname) || SHOP.test(hostname)) return "other";
  if (STORY_PATH.test(pathname + search + (/^#[!/]/.test(hash) ? hash : ""))) return "story";
  return pathname.split("/").filter(Boolean).length > 2 ? "unclear" : "section";
}

/** Whether the words are the site's own, such as "Read more" or "3 hours ago". @param {string} text */
export const isBoilerplate = (text) => INVITATION.test(text) || TALLY.test(text);

/** @param {string} text */
export const wordCount = (text) =>
  text.split(" ").filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
