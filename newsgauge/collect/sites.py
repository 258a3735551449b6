"""What a site's home page links to: its feeds and its articles."""

import re
import warnings
from collections.abc import Callable, Iterator
from functools import cache

from lxml import etree
from yarl import URL

from ..store.links import parse_link
from ..store.titles import plain_title
from ..text.markup import parse
from .hosts import web_url

_FEED_TYPES = re.compile(r"application/(?:(?:rss|atom|rdf)\+xml|feed\+json)")
_FEED_PATH = re.compile(r"(?:[/.](?:rss|atom)(?:\.xml)?|/feed(?:\.xml|\.json)?)/?$")
_USUAL_FEEDS = ("/feed", "/rss", "/rss.xml", "/feed.xml", "/atom.xml", "/index.xml")
_NOT_A_PAGE = re.compile(r"\.(?:jpe?g|png|gif|webp|svg|pdf|zip|mp[34]|xml|json)$", re.IGNORECASE)
_MOST_FEEDS = 3
_MOST_ARTICLES = 200
_HEADLINE_WORDS = 5


class HomePage:
    def __init__(self, html: str, url: URL) -> None:
        self._root: etree._Element = parse(html)
        self._url = url
        self._base = web_url(self._root.xpath("string(//base/@href)"), url) or url

    @property
    def title(self) -> str:
        name = self._root.xpath("string(//meta[@property='og:site_name']/@content)")
        return plain_title(name or self._root.findtext(".//title") or "")

    def announced_feeds(self) -> list[URL]:
        return [
            url
            for link, url in self._links("link")
            if _announces_feed(link)
            and not re.search(r"(?i)\bcomments\b", f"{link.get('title')} {url.path}")
        ][:_MOST_FEEDS]

    def likely_feeds(self) -> list[URL]:
        """Addresses to try, the likeliest first."""
        linked = [url for _, url in self._own_links() if _FEED_PATH.search(url.path)]
        # A section's page should not fall back on the feed of the whole site.
        usual = map(self._url.with_path, _USUAL_FEEDS if self._url.path == "/" else ())
        return list(dict.fromkeys([*self.announced_feeds(), *linked[:_MOST_FEEDS], *usual]))

    def articles(self) -> list[str]:
        """Links within the site that have an article's address or a headline for their text."""
        found: dict[tuple[str, str], str] = {}
        for anchor, url in self._own_links():
            words = len("".join(anchor.itertext()).split())
            is_headline = words >= _HEADLINE_WORDS and not _NOT_A_PAGE.search(url.path)
            if url.path_qs != self._url.path_qs and (is_headline or _article_test()(str(url))):
                found.setdefault(parse_link(str(url))[:2], str(url))
        return list(found.values())[:_MOST_ARTICLES]

    def _links(self, tag: str) -> Iterator[tuple[etree._Element, URL]]:
        for element in self._root.iter(tag):
            if (href := element.get("href")) and (url := web_url(href, self._base)):
                yield element, url.with_fragment(None)

    def _own_links(self) -> Iterator[tuple[etree._Element, URL]]:
        site = "." + (self._url.host or "").removeprefix("www.")
        return ((a, url) for a, url in self._links("a") if f".{url.host}".endswith(site))


def _announces_feed(link: etree._Element) -> bool:
    kind = link.get("type", "").lower()
    # JSON Feed 1.0 used the plain JSON type, which WordPress also uses for its API.
    old_json = kind == "application/json" and "wp-json" not in link.get("href")
    return "alternate" in link.get("rel", "").lower() and bool(_FEED_TYPES.match(kind) or old_json)


@cache
def _article_test() -> Callable[[str], bool]:
    with warnings.catch_warnings(action="ignore"):  # about extras for features not used here
        from newspaper.urls import valid_url
    from tldextract import tldextract

    # Left alone, newspaper would have tldextract download the list of public suffixes.
    tldextract.TLD_EXTRACTOR = tldextract.TLDExtract(cache_dir=None, suffix_list_urls=())
    test: Callable[[str], bool] = valid_url
    return test
