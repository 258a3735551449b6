/**
 * The open page as the reader sees it, without scripts, styles or what they typed.
 * The popup runs this inside the page, so it may use nothing from outside its own body.
 * @returns {{ url: string, html: string }}
 */
export function capturePage() {
  const unread = `script:not([type="application/ld+json"]), style, svg, iframe, noscript, template,
    input, textarea, select, [contenteditable="true"], [contenteditable=""], newsgauge-panel`;
  const metadata = "meta, title, script, link";
  const blank = document.implementation.createHTMLDocument();

  // After single-page navigation the head often still describes the first article.
  const path = (/** @type {string} */ address) => URL.parse(address, location.href)?.pathname;
  const loaded = performance.getEntriesByType("navigation")[0]?.name ?? location.href;
  const declared = document.querySelector('meta[property="og:url"]')?.getAttribute("content");
  const stale =
    path(loaded) !== location.pathname && path(declared ?? loaded) !== location.pathname;

  /** @param {Node} node @param {Node} parent */
  function copy(node, parent) {
    if (node instanceof Text) parent.appendChild(blank.importNode(node));
    if (!(node instanceof Element) || node.matches(unread)) return;
    if (stale && node.matches(metadata)) return;
    const twin = parent.appendChild(blank.importNode(node));
    if (twin.getAttribute("src")?.startsWith("data:")) twin.removeAttribute("src");
    const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    for (const child of slotted.length ? slotted : (node.shadowRoot ?? node).childNodes) {
      copy(child, twin);
    }
  }

  const holder = blank.createElement("div");
  copy(document.documentElement, holder);
  return { url: location.href, html: holder.innerHTML };
}
