"""From a page's HTML to its article."""

import trafilatura

from .article import Article
from .language import detect


def extract(html: str | bytes, url: str | None = None) -> Article:
    """The article on a page. `url` is where the page came from; it is never fetched."""
    tree = trafilatura.load_html(html)
    if tree is None:
        return Article(url=url, is_article=False)
    about = trafilatura.extract_metadata(tree, url, extensive=False)
    text = trafilatura.extract(tree, fast=True, include_comments=False) or ""
    title = about.title or ""
    return Article(title, text, about.date, about.sitename, detect(text or title), url or about.url)
