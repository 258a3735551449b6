"""Reading a followed address, after finding out what it is."""

import asyncio

from yarl import URL

from ..errors import FetchError
from . import bluesky, mastodon
from .client import Client
from .failures import HoldError, StatusError, UnreachableError
from .fetcher import Response
from .formats import NotFeedError, parse_feed
from .reading import Reading
from .sites import HomePage

_ACCEPT = "application/rss+xml, application/atom+xml, application/feed+json, */*;q=0.8"
_FAILURES_BEFORE_LOOKING_AGAIN = 3


async def read(client: Client) -> Reading:
    feed = client.feed
    if feed.kind is None or feed.url is None:
        return await _discover(client, URL(feed.address))
    try:
        return await _read_known(client, feed.kind, URL(feed.url))
    except (NotFeedError, StatusError, mastodon.LoginError):
        # A site may have moved its feed, or a server closed its API.
        if feed.failures + 1 < _FAILURES_BEFORE_LOOKING_AGAIN or feed.url == feed.address:
            raise
        return await _discover(client, URL(feed.address))


async def _read_known(client: Client, kind: str, url: URL) -> Reading:
    feed = client.feed
    if kind == "mastodon":
        return await mastodon.read(client, url, feed.cursor)
    if kind == "bluesky":
        return await bluesky.read(client, url, feed.cursor)
    headers = {"Accept": _ACCEPT if kind == "feed" else "*/*"}
    if feed.etag:
        headers["If-None-Match"] = feed.etag
    if feed.last_modified:
        headers["If-Modified-Since"] = feed.last_modified
    response = await client.get(url, headers)
    if response.status == 304:
        return Reading(
            kind, str(url), etag=feed.etag, last_modified=feed.last_modified, gapless=True
        )
    if kind == "feed":
        return await _as_feed(url, response)
    return await _as_feed_or_site(client, url, response)


async def _discover(client: Client, url: URL) -> Reading:
    if mastodon.PATH.fullmatch(url.path):
        network, its_feed = mastodon.discover, url.with_path(url.path.rstrip("/") + ".rss")
    elif bluesky.PATH.fullmatch(url.path):
        network, its_feed = bluesky.discover, url / "rss"
    else:
        return await _discover_web(client, url)
    try:
        return await network(client, url)
    except FetchError as error:
        if _is_passing(error) or url.host == "bsky.app":
            raise
        if reading := await _first_feed(client, [its_feed]):
            reading.social = True
            return reading
        try:
            return await _discover_web(client, url)  # blogs have such paths too
        except FetchError:
            raise error from None


async def _discover_web(client: Client, url: URL) -> Reading:
    return await _as_feed_or_site(client, url, await client.get(url))


async def _as_feed_or_site(client: Client, url: URL, response: Response) -> Reading:
    """A site is read through its feed where it has one, even one that it announces later."""
    try:
        return await _as_feed(url, response)
    except NotFeedError:
        if "<" not in response.text or response.text.lstrip().startswith("{"):
            raise
    page = HomePage(response.text, response.url.with_user(None))
    candidates = page.announced_feeds() if client.feed.kind == "site" else page.likely_feeds()
    if reading := await _first_feed(client, candidates):
        return reading
    if not (links := await asyncio.to_thread(page.articles)):
        raise NotFeedError("This page is not a feed, and links to no feed and no articles.")
    return _with_validators(Reading("site", str(url), title=page.title, links=links), response)


async def _first_feed(client: Client, urls: list[URL]) -> Reading | None:
    for url in urls:
        try:
            return await _as_feed(url, await client.get(url, {"Accept": _ACCEPT}))
        except HoldError:
            raise
        except FetchError:
            continue
    return None


def _is_passing(error: FetchError) -> bool:
    """Whether the error says nothing of what the address is."""
    is_fault = isinstance(error, StatusError) and error.status >= 500
    return is_fault or isinstance(error, HoldError | UnreachableError)


async def _as_feed(url: URL, response: Response) -> Reading:
    base = str(response.url.with_user(None))  # a password must not reach the stored links
    reading = await asyncio.to_thread(lambda: parse_feed(response.text, base))
    reading.url = str(url)
    return _with_validators(reading, response)


def _with_validators(reading: Reading, response: Response) -> Reading:
    reading.etag, reading.last_modified = (
        value if (value := response.headers.get(name)) and value.isprintable() else None
        for name in ("ETag", "Last-Modified")
    )
    return reading
