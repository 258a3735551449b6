/** What the toolbar icon says: a problem, else an open alert, else how much is covered. */

import { count } from "../shared/dom.js";

/** @typedef {{ problem?: string, alert?: string | null, covered?: number }} Status */

/** @param {Status} status */
function badgeFor({ problem, alert, covered }) {
  if (problem) return { text: "off", color: "#5c5c57", title: problem };
  if (alert) return { text: "!", color: "#9a4a00", title: alert };
  if (!covered) return { text: "", color: "#2f4858", title: "Label this article" };
  const text = covered > 99 ? "99+" : String(covered);
  return { text, color: "#2f4858", title: `${count(covered, "story", "stories")} covered` };
}

/** @param {Status} status @param {number} [tabId] Without it, for every tab. */
export async function showBadge(status, tabId) {
  const { text, color, title } = badgeFor(status);
  // The tab may have closed meanwhile.
  await Promise.allSettled([
    chrome.action.setBadgeText({ tabId, text }),
    chrome.action.setBadgeBackgroundColor({ tabId, color }),
    chrome.action.setBadgeTextColor({ tabId, color: "#ffffff" }),
    chrome.action.setTitle({ tabId, title: `newsgauge: ${title}` }),
  ]);
}
