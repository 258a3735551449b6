"""Bluesky accounts, through the author feed, which needs no login."""

import re
from datetime import datetime
from typing import Any

from yarl import URL

from ..errors import FetchError
from ..store.articles import Entry
from .client import Client
from .dates import parse_date
from .failures import StatusError
from .formats import string
from .reading import Reading

PATH = re.compile(r"/profile/(?P<actor>[\w-]+(?:\.[\w-]+)+|did:[\w.:%-]+)/?")
_PUBLIC_API = URL("https://public.api.bsky.app")
_PAGE = 100  # the most the API gives
_FIRST_PAGES = 2
_MOST_PAGES = 20


def author_feed(profile: URL) -> URL:
    found = PATH.fullmatch(profile.path)
    assert found
    server = _PUBLIC_API if profile.host == "bsky.app" else profile.origin()
    method = server / "xrpc/app.bsky.feed.getAuthorFeed"
    return method.with_query(actor=found["actor"], filter="posts_and_author_threads", limit=_PAGE)


async def discover(client: Client, url: URL) -> Reading:
    reading = await read(client, author_feed(url), None)
    reading.title = f"@{URL(reading.url).query['actor']}"
    return reading


async def read(client: Client, url: URL, cursor: str | None) -> Reading:
    """The account's own posts, newest first, back to `cursor`: the time of the last one read."""
    reading = Reading("bluesky", str(url), social=True)
    known = parse_date(cursor or "")
    page_url = url
    for _ in range(_MOST_PAGES if known else _FIRST_PAGES):
        page = await _page(client, page_url)
        # An item with a `reason` is a repost or a pinned post, and out of order.
        own = [i.get("post") for i in page["feed"] if isinstance(i, dict) and not i.get("reason")]
        entries = [_entry(post) for post in own if isinstance(post, dict)]
        reading.entries += [entry for entry in entries if entry.text]
        reached = known and any(e.published and e.published <= known for e in entries)
        if reached or not string(page, "cursor"):
            reading.gapless = True
            break
        page_url = url.update_query(cursor=string(page, "cursor"))
    newest = max(filter(None, [known, *(e.published for e in reading.entries)]), default=None)
    reading.cursor = newest.isoformat() if newest else None
    return reading


async def _page(client: Client, url: URL) -> dict[str, Any]:
    try:
        page = await client.json(url)
    except StatusError as error:
        if error.status == 400:
            raise FetchError("Bluesky has no such account, or it is suspended.") from error
        raise
    if not isinstance(page, dict) or not isinstance(page.get("feed"), list):
        raise FetchError("The server's reply is not a list of Bluesky posts.")
    return page


def _entry(post: dict[str, Any]) -> Entry:
    uri = string(post, "uri")  # at://DID/app.bsky.feed.post/KEY
    author, key = uri.removeprefix("at://").partition("/")[0], uri.rpartition("/")[2]
    url = f"https://bsky.app/profile/{author}/post/{key}" if uri else None
    return Entry(_time(post), text=string(post.get("record"), "text"), url=url, guid=uri or None)


def _time(post: dict[str, Any]) -> datetime | None:
    """The author's app sets `createdAt`, so Bluesky goes by `indexedAt` where that is earlier."""
    times = (string(post.get("record"), "createdAt"), string(post, "indexedAt"))
    return min(filter(None, map(parse_date, times)), default=None)
