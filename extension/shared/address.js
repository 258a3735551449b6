/** What page addresses mean to the extension. */

const TRACKING =
  /^(utm_|at_|ns_|mc_|guce_)|^(fbclid|gclid|msclkid|igshid|ocid|cmpid|cmp|smid|ref|ito|xtor)$/i;

export const ALL_SITES = ["http://*/*", "https://*/*"];

/** @param {string | null | undefined} address @returns {address is string} */
export const isWebAddress = (address) => /^https?:\/\//.test(address ?? "");

/** @param {string} address */
export const outletOf = (address) => new URL(address).hostname.replace(/^www\./, "");

/**
 * The permission pattern of an address's site. It has no port: Firefox would never match one.
 * @param {string} address
 */
export function sitePattern(address) {
  const { protocol, hostname } = new URL(address);
  return `${protocol}//${hostname}/*`;
}

/**
 * One address for a story, however the reader reached it.
 * @param {string} address
 */
export function storyAddress(address) {
  const url = new URL(address);
  const kept = [...url.searchParams].filter(([name]) => !TRACKING.test(name));
  const query = kept.length ? `?${new URLSearchParams(kept)}` : "";
  const route = /^#[!/]/.test(url.hash) ? url.hash : "";
  return url.origin + url.pathname.replace(/\/$/, "") + query + route;
}
