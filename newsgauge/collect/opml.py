"""OPML, the list of subscriptions that feed readers exchange."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from lxml import etree
from yarl import URL

from ..errors import FetchError, InputError, LimitError
from ..store import Store, feeds, sources
from ..store.titles import plain_title
from ..text.markup import decode
from .addresses import parse_address, shown
from .follow import Wanted
from .hosts import is_this_computer
from .markup import local_name, parse_xml

_MOST_MEGABYTES = 20


class Subscriptions(NamedTuple):
    wanted: list[Wanted]
    skipped: list[str]  # why, for each


def from_file(path: Path, typed_hosts: set[str | None]) -> Subscriptions:
    """The user's own file may name this computer, and private hosts that they typed before."""
    with path.open("rb") as file:
        content = file.read(_MOST_MEGABYTES * 2**20 + 1)
    if len(content) > _MOST_MEGABYTES * 2**20:
        raise LimitError(f"{path} is too large: an OPML file has at most {_MOST_MEGABYTES} MB.")
    return _read(
        decode(content), str(path), lambda url: is_this_computer(url) or url.host in typed_hosts
    )


def from_web(typed: URL) -> Subscriptions:
    """A list on the web is a stranger's: it may name no private host but its own."""
    from .fetcher import fetch_pages  # slow to import

    (response,) = fetch_pages([str(typed)], typed=True)
    if isinstance(response, FetchError):
        raise response
    return _read(response.text, "The reply", lambda url: url.host == typed.host)


def starter() -> list[Wanted]:
    """Well-known outlets."""
    text = files(__package__).joinpath("starter.opml").read_text(encoding="utf-8")
    return _read(text, "The starter list", lambda _: False).wanted


def _read(text: str, what: str, trusts: Callable[[URL], bool]) -> Subscriptions:
    try:
        root = parse_xml(text)
    except FetchError as error:
        raise InputError(f"{what} cannot be read as OPML. {error}") from error
    if root is None or local_name(root) != "opml":
        raise InputError(f"{what} is not an OPML list. To follow a feed, give its web address.")
    found = Subscriptions([], [])
    hosts: dict[str, str | None] = {}
    for outline in root.iter("{*}outline"):
        fields = {name.lower(): value for name, value in outline.items()}
        if address := fields.get("xmlurl", "").strip():
            try:
                url = parse_address(address.replace("&amp;", "&"))
            except InputError as error:
                found.skipped.append(str(error))
            else:
                found.wanted.append(_wanted(url, _name(url, fields, hosts), fields, trusts(url)))
    if not found.wanted and not found.skipped:
        raise InputError(f"{what} lists no feeds: no outline has an xmlUrl.")
    return found


def _name(url: URL, fields: dict[str, str], hosts: dict[str, str | None]) -> str:
    """Two sites that are both called "News" stay apart, unless newsgauge wrote the list."""
    name = plain_title(fields.get("text") or fields.get("title") or "")
    if name and "sourcekind" not in fields and hosts.setdefault(name, url.host) != url.host:
        return f"{name} ({url.host})"
    return name


def _wanted(url: URL, name: str, fields: dict[str, str], trusted: bool) -> Wanted:
    kind = fields.get("sourcekind")
    return Wanted(
        url,
        name[: sources.LONGEST_NAME] or None,
        kind if kind in sources.KINDS else None,
        fields.get("fulltext") == "true" or None,
        trusted,
    )


def write(store: Store) -> str:
    """Everything followed, without passwords. A source's feeds share its name."""
    with store.read() as connection:
        by_id = {source.id: source for source in sources.all_sources(connection)}
        followed = feeds.all_feeds(connection)
    root = etree.Element("opml", version="2.0")
    etree.SubElement(etree.SubElement(root, "head"), "title").text = "newsgauge sources"
    body = etree.SubElement(root, "body")
    for feed in sorted(followed, key=lambda feed: by_id[feed.source_id].name.casefold()):
        source = by_id[feed.source_id]
        outline = etree.SubElement(body, "outline", type="rss", text=source.name)
        outline.set("title", source.name)
        outline.set("xmlUrl", shown(feed.address))
        outline.set("sourceKind", source.kind)
        if source.full_text:
            outline.set("fullText", "true")
    # ASCII, with character references, survives any shell's redirection.
    xml: str = etree.tostring(root, pretty_print=True).decode()
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml.rstrip()}'
