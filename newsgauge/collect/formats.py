"""RSS, Atom and JSON Feed as entries. Everything here takes text and opens nothing."""

from functools import lru_cache
from html import escape
from typing import Any

import orjson
from lxml import etree
from yarl import URL

from ..errors import FetchError
from ..store.articles import Entry
from ..store.titles import plain_title
from .dates import parse_date
from .markup import html_text, local_name, parse_xml
from .reading import Reading

_ATOM = "{http://www.w3.org/2005/Atom}"
_DUBLIN_CORE = "{http://purl.org/dc/elements/1.1/}"
_MEDIA = "{http://search.yahoo.com/mrss/}"
_ABOUT = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}about"
# In order of preference. A bare name is in the namespace of the item itself.
_TITLES = ("title", f"{_DUBLIN_CORE}title")
_TEXTS = (
    "{http://purl.org/rss/1.0/modules/content/}encoded", "content:encoded", "content",
    "description", "summary", f"{_DUBLIN_CORE}description", f"{_MEDIA}description",
)  # fmt: skip
_DATES = (
    "pubDate", "published", f"{_DUBLIN_CORE}date", "dc:date", "pubdate", "issued",
    f"{_ATOM}published", "updated", f"{_ATOM}updated", "modified",
)  # fmt: skip


class NotFeedError(FetchError):
    """The reply is something else, such as a web page."""


def parse_feed(text: str, url: str = "") -> Reading:
    """The feed's title and entries. `url` is only what relative links start from."""
    if text.lstrip().startswith("{"):
        return _json_feed(text, url)
    root = parse_xml(text)
    if root is None:
        what = "is not" if text.strip() else "is empty, so it is not"
        raise NotFeedError(f"The reply {what} an RSS, Atom or JSON feed.")
    if local_name(root) == "opml":
        raise FetchError("This is an OPML list, not a feed. Save it and follow the file.")
    channel = next(root.iterchildren("{*}channel"), root)
    about = _children(channel)
    entries = (_xml_entry(item, url) for item in root.iter("{*}item", "{*}entry"))
    return Reading(
        "feed",
        url,
        [entry for entry in entries if entry.title or entry.text],
        plain_title(_first(about, _TITLES)),
        social=_first(about, ("generator",)).startswith("Mastodon"),
    )


def _children(parent: etree._Element) -> dict[str, etree._Element]:
    namespace = parent.tag[: parent.tag.rfind("}") + 1]
    return {child.tag.removeprefix(namespace): child for child in reversed(parent)}


def _first(fields: dict[str, etree._Element], names: tuple[str, ...]) -> str:
    for name in names:
        if name in fields and (text := _content(fields[name]).strip()):
            return text
    return ""


def _content(element: etree._Element) -> str:
    """The element's text, with any elements inside it as markup."""
    return _markup(element) if len(element) else element.text or ""


def _markup(element: etree._Element) -> str:
    parts = [escape(element.text or "")]
    for child in element:
        name = local_name(child)
        parts.append(f"<{name}>{_markup(child)}</{name}>{escape(child.tail or '')}")
    return "".join(parts)


def _xml_entry(item: etree._Element, url: str) -> Entry:
    fields = _children(item)
    if f"{_MEDIA}group" in fields:
        fields = {child.tag: child for child in fields[f"{_MEDIA}group"]} | fields
    dates = (parse_date(fields[name].text or "") for name in _DATES if name in fields)
    return Entry(
        next(filter(None, dates), None),
        plain_title(_first(fields, _TITLES)),
        next(filter(None, (_body(fields[name]) for name in _TEXTS if name in fields)), ""),
        _link(item, fields, url),
        _first(fields, ("guid", "id")) or item.get(_ABOUT),
    )


def _body(element: etree._Element) -> str:
    content = _content(element)
    return content.strip() if element.get("type") == "text" else html_text(content)


def _link(item: etree._Element, fields: dict[str, etree._Element], url: str) -> str | None:
    for link in item.iterchildren("{*}link"):
        address = (link.get("href") or link.text or "").strip()
        if address and link.get("rel", "alternate") == "alternate":
            return _absolute(address, url, link.base or "")
    name = _first(fields, ("guid", "id"))
    is_permalink = "guid" not in fields or fields["guid"].get("isPermaLink") != "false"
    return _absolute(name) if is_permalink else None


def _absolute(address: str, url: str = "", base: str = "") -> str | None:
    """Web addresses only: a `javascript:` link is dropped here."""
    if address and not address.startswith(("http://", "https://")):
        try:
            address = str(_start(url, base).join(URL(address)))
        except ValueError:
            return None
    return address if address.lower().startswith(("http://", "https://")) else None


@lru_cache(maxsize=64)
def _start(url: str, base: str) -> URL:
    return URL(url).join(URL(base))


def _json_feed(text: str, url: str) -> Reading:
    try:
        feed = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise FetchError("The reply is damaged JSON, not a feed that can be read.") from error
    if not isinstance(feed.get("items"), list):
        raise NotFeedError("The reply is JSON, but not a JSON Feed: it has no list of items.")
    entries = (_json_entry(item, url) for item in feed["items"] if isinstance(item, dict))
    kept = [entry for entry in entries if entry.title or entry.text]
    return Reading("feed", url, kept, plain_title(string(feed, "title")))


def _json_entry(item: dict[str, Any], url: str) -> Entry:
    return Entry(
        parse_date(string(item, "date_published")) or parse_date(string(item, "date_modified")),
        plain_title(string(item, "title")),
        html_text(string(item, "content_html"))
        or string(item, "content_text")
        or string(item, "summary"),
        _absolute(string(item, "url") or string(item, "external_url"), url)
        or _absolute(string(item, "id")),
        string(item, "id") or None,
    )


def string(fields: object, name: str) -> str:
    """A JSON object's field as text, whatever a server has put there."""
    value = fields.get(name) if isinstance(fields, dict) else None
    return str(value).strip() if isinstance(value, str | int | float) else ""
