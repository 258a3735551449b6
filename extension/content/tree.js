/** Walking the page as it is drawn, through open shadow roots. */

/** @param {Node} node @returns {Element | null} */
export function parentOf(node) {
  const parent = node.parentNode;
  return parent instanceof ShadowRoot ? parent.host : node.parentElement;
}

/** @param {Node} node @param {number} limit */
export function* ancestors(node, limit = Infinity) {
  for (let up = parentOf(node); up && limit > 0; up = parentOf(up), limit--) yield up;
}

/**
 * An element and all below it, lazily, so that a search can stop early.
 * @param {Element | ShadowRoot} root
 * @returns {Generator<Element>}
 */
export function* elements(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  for (let node = /** @type {Node | null} */ (root); node; node = walker.nextNode()) {
    if (!(node instanceof Element)) continue;
    yield node;
    if (node.shadowRoot) yield* elements(node.shadowRoot);
  }
}

/** @param {Element} root */
export function* links(root) {
  for (const found of elements(root)) if (found instanceof HTMLAnchorElement) yield found;
}

const UNREAD = `style, script, svg, noscript, time, figcaption, [class*="sr-only"],
  [class*="visually-hidden" i], [class*="visuallyhidden" i], [class*="screen-reader"]`;

/**
 * The words of a node. A kicker glued to its headline by markup alone gets its space.
 * @param {Node} node
 */
export function textOf(node) {
  let text = "";
  const read = (/** @type {Node} */ part) => {
    if (part instanceof Text) {
      text +=
        (/^[\p{Lu}‘“]/u.test(part.data) && /[^\s‘“'"(-]{2}$/.test(text) ? " " : "") + part.data;
    } else if (part instanceof HTMLSlotElement) {
      part.assignedNodes({ flatten: true }).forEach(read);
    } else if (part instanceof Element && !part.matches(UNREAD)) {
      if (part.localName === "br") text += " ";
      for (const child of (part.shadowRoot ?? part).childNodes) read(child);
    }
  };
  read(node);
  return text
    .replace(/[\u00ad\u200b-\u200d\u2060]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}
