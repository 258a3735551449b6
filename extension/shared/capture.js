/**
 * The open page as the reader sees it, without scripts, styles or what they typed.
 * The popup runs this inside the page, so it may use nothing from outside its own body.
 * @returns {{ url: string, html: string }}
 */
export function capturePage() {
  const unread = `script:not([type="application/ld+json"]), style, svg, iframe, noscript, template,
    input, textarea, select, [contenteditable="true"], [contenteditable=""], img[src^="data:"],
    newsgauge-panel`;
  const metadata = "meta, title, script, link";
  const blank = document.implementation.createHTMLDocument();

  // After single-page navigation the head often still describes the first article.
  const path = (/** @type {string} */ address) => URL.parse(address, location.href)?.pathname;
  const loaded = performance.getEntriesByType("navigation")[0]?.name ?? location.href;
  const declared = document.querySelector('meta[property="og:url"]')?.getAttribute("content");
  const stale =
    path(loaded) !== location.pathname && path(declared ?? loaded) !== location.pathname;

  /** A copy in which open shadow roots are ordinary content. @param {Element} source */
  function copy(source) {
    const twin = blank.importNode(source, true);
    const twins = [twin, ...twin.querySelectorAll("*")];
    [source, ...source.querySelectorAll("*")].forEach(({ shadowRoot }, index) => {
      if (shadowRoot) twins[index].prepend(...[...shadowRoot.children].map(copy));
    });
    return twin;
  }

  const page = copy(document.documentElement);
  for (const part of page.querySelectorAll(stale ? `${unread}, ${metadata}` : unread))
    part.remove();
  return { url: location.href, html: page.outerHTML };
}
