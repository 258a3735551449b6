"""What a page says about itself: JSON-LD first, then meta tags, then its visible marks."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Any
from urllib.parse import urlsplit

from lxml import etree

from .dates import iso_date
from .markup import Element, headlines

_ARTICLE_TYPE = re.compile(r"Article|BlogPosting|Report\b")
_DATE_TAGS = (
    "article:published_time", "datepublished", "og:article:published_time", "og:pubdate",
    "article:published", "pubdate", "publishdate", "publish-date", "publish_date", "pub_date",
    "parsely-pub-date", "sailthru.date", "dc.date.issued", "dcterms.created", "dcterms.date",
    "dc.date", "date",
)  # fmt: skip
_AUTHOR_TAGS = ("author", "article:author", "parsely-author", "byl", "dc.creator")
_TIMES = etree.XPath(
    "(//*[@itemprop='datePublished']/@datetime)[1] | (//time[@pubdate]/@datetime)[1]"
    " | (//h1)[1]/following::time[not(ancestor::a[not(@rel='bookmark')] or ancestor::aside)][1]"
    "/@datetime"
)
_AUTHOR_LINK = etree.XPath(
    "string((//h1)[1]/following::a[position() < 15]"
    "[@rel='author' or contains(@href, '/author')][normalize-space()])"
)
_TITLE_BREAK = re.compile(r" [|*·•»–—:-]+ ")
_NOT_A_NAME = re.compile(r"https?:|@|\d|^[a-z]+-[a-z-]+$")
_LONGEST_FIELD = 500


class Metadata:
    """Read this before the page's scripts and head are stripped."""

    def __init__(self, tree: Element, url: str | None) -> None:
        self._tree = tree
        self._tags = _meta_tags(tree)
        self._records = list(_records(tree))
        self._record = next(filter(_describes_article, self._records), {})
        canonical = tree.xpath("string(//link[@rel='canonical']/@href)")
        self.url = url or _first(a for a in (canonical, self._tags.get("og:url")) if host_of(a))
        self.declared_type = "article" if self._record else self._tags.get("og:type", "").lower()

    @cached_property
    def source(self) -> str | None:
        publishers = _names(self._record.get("publisher"))
        names = (self._tags.get("og:site_name"), *publishers)
        return _first(name for name in names if not host_of(name)) or host_of(self.url)

    def title(self) -> str:
        window = _plain(self._tree.findtext(".//title"))
        declared = _first([self._record.get("headline"), self._tags.get("og:title")])
        texts = (_plain("".join(h1.itertext()).strip()) for h1 in headlines(self._tree))
        headings = [text for text in texts if text and text != self.source]
        *_, last = _TITLE_BREAK.split(window)
        if last in headings and 2 * len(last) < len(window):  # the site's name is its `<h1>`
            headings.remove(last)
            window = window.removesuffix(last).rstrip(" |*·•»–—:-")
        whole = declared or window
        parts = _TITLE_BREAK.split(whole)
        for heading in headings:
            if len(parts) > 1 and whole.startswith(heading) and heading.startswith(parts[0]):
                return heading
        if headings and not declared:
            return max(headings, key=lambda text: (text in window, len(text)))
        return self._without_site_name(whole)

    def body(self) -> str:
        """The story as the page declares it, for pages that only a script would fill."""
        body = self._record.get("articleBody")
        return body if isinstance(body, str) else ""

    def published(self) -> str | None:
        stamps = [
            *(record.get("datePublished") for record in (self._record, *self._records)),
            *map(self._tags.get, _DATE_TAGS),
        ]
        marks = chain(stamps, _TIMES(self._tree), [self.url])
        return _first(iso_date(_plain(mark)) for mark in marks if mark)

    def authors(self) -> tuple[str, ...]:
        for names in self._credits():
            bylines = (re.sub(r"(?i)^by ", "", name) for name in names if name)
            people = (person for byline in bylines for person in byline.split(" and "))
            if found := tuple(dict.fromkeys(p for p in people if not _NOT_A_NAME.search(p))):
                return found
        return ()

    def _credits(self) -> Iterator[Iterable[str | None]]:
        yield _names(self._record.get("author"))
        yield map(self._tags.get, _AUTHOR_TAGS)
        yield [_plain(_AUTHOR_LINK(self._tree))]

    def _without_site_name(self, title: str) -> str:
        breaks = list(_TITLE_BREAK.finditer(title))
        site = _letters(f"{self.source} {host_of(self.url)}")
        for mark, part in zip(breaks, _TITLE_BREAK.split(title)[1:], strict=True):
            is_suffix = "|" in mark[0] and len(part) < mark.start() and len(part.split()) <= 4
            if is_suffix or (_letters(part) and _letters(part) in site):
                return title[: mark.start()]
        return title


def host_of(address: str | None) -> str | None:
    """The host of a web address, without "www."."""
    with suppress(ValueError):
        parts = urlsplit(address or "")
        if parts.scheme in ("http", "https") and parts.hostname:
            return parts.hostname.removeprefix("www.")
    return None


def _meta_tags(tree: Element) -> dict[str, str]:
    tags: dict[str, str] = {}
    for tag in tree.iter("meta"):
        for key in filter(None, map(tag.get, ("property", "name", "itemprop"))):
            if content := _plain(tag.get("content")):
                tags.setdefault(key.lower(), content)
    return tags


def _records(tree: Element) -> Iterator[dict[str, Any]]:
    for script in tree.iterfind(".//script[@type='application/ld+json']"):
        try:
            data = json.loads(script.text or "", strict=False)
        except (ValueError, RecursionError):
            continue
        for outer in _objects(data):
            yield from (outer, *_objects(outer.get("@graph")))


def _describes_article(record: dict[str, Any]) -> bool:
    return any(_ARTICLE_TYPE.search(_plain(kind)) for kind in _list(record.get("@type")))


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in _list(value) if isinstance(item, dict)]


def _names(value: Any) -> list[str]:
    return [_plain(item.get("name") if isinstance(item, dict) else item) for item in _list(value)]


def _plain(value: object) -> str:
    """A field as one line of text. Sites escape theirs once too often."""
    if not isinstance(value, str):
        return ""
    return " ".join(html.unescape(value[:_LONGEST_FIELD]).encode(errors="ignore").decode().split())


def _first(values: Iterable[object]) -> str | None:
    return next(filter(None, map(_plain, values)), None)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower())).removeprefix("the")
