/** Showing a line's evidence in the page. */

const STYLE = "::highlight(newsgauge) { background-color: #ffe27a; color: #161614; }";

/**
 * Runs inside the page, so it may use nothing from outside its own body.
 * It paints ranges and leaves the page's elements alone.
 * @param {string[]} quotes
 * @param {string} articleText Tells the article's words from the same words in a menu.
 */
function paint(quotes, articleText) {
  // Letters and digits only: the extracted text differs from the page in spaces and quote marks.
  const squeeze = (/** @type {string} */ text) => text.replace(/[^\p{L}\p{N}]+/gu, "");
  /** @type {{ node: Text, start: number }[]} */
  const pieces = [];
  let page = "";
  (function read(/** @type {Node} */ node) {
    if (node instanceof Text) {
      pieces.push({ node, start: page.length });
      page += squeeze(node.data);
    } else if (node instanceof Element && !node.matches("script, style, nav, [hidden]")) {
      node.childNodes.forEach(read);
      node.shadowRoot?.childNodes.forEach(read);
    }
  })(document.body);

  /** The text node and offset of one letter of `page`. @param {number} index */
  function locate(index) {
    const { node, start } = pieces.findLast((piece) => piece.start <= index) ?? pieces[0];
    const letters = [...node.data.matchAll(/[\p{L}\p{N}]/gu)];
    return { node, offset: letters[index - start]?.index ?? node.length - 1 };
  }

  const article = squeeze(articleText);
  /** @type {Range[]} */
  const ranges = [];
  for (const quote of quotes.map(squeeze).filter(Boolean)) {
    const most = ranges.length + 20;
    for (
      let at = page.indexOf(quote);
      at >= 0 && ranges.length < most;
      at = page.indexOf(quote, at + 1)
    ) {
      const end = at + quote.length;
      const contexts = [page.slice(Math.max(at - 15, 0), end), page.slice(at, end + 15)];
      if (quote.length < 30 && !contexts.some((context) => article.includes(context))) continue;
      const [first, last] = [locate(at), locate(end - 1)];
      const neighbours = `${first.node.data[first.offset - 1] ?? ""}${last.node.data[last.offset + 1] ?? ""}`;
      if (squeeze(neighbours)) continue;
      const range = new Range();
      range.setStart(first.node, first.offset);
      range.setEnd(last.node, last.offset + 1);
      if (range.getClientRects().length) ranges.push(range);
    }
  }

  CSS.highlights.set("newsgauge", new Highlight(...ranges));
  ranges[0]?.startContainer.parentElement?.scrollIntoView({ block: "center" });
  addEventListener("keydown", function clear({ key }) {
    if (key !== "Escape") return;
    CSS.highlights.delete("newsgauge");
    removeEventListener("keydown", clear);
  });
}

/** @param {number} tabId @param {string[]} quotes @param {string} articleText */
export async function highlight(tabId, quotes, articleText) {
  const target = { tabId };
  await chrome.scripting.insertCSS({ target, css: STYLE });
  await chrome.scripting.executeScript({ target, func: paint, args: [quotes, articleText] });
}
