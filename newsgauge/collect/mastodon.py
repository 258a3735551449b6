"""Mastodon accounts and tags, through the public API."""

import re
from typing import Any

from yarl import URL

from ..errors import FetchError
from ..store.articles import Entry
from .client import Client
from .dates import parse_date
from .failures import StatusError
from .formats import string
from .hosts import web_url
from .markup import html_text
from .reading import Reading

PATH = re.compile(r"/(?:(?:@|users/)(?P<user>[\w.@-]+)|tags/(?P<tag>\w+))(?<!\.rss)/?")
_PAGE = 40  # the most a server gives
_FIRST_PAGES = 5
_MOST_PAGES = 25  # of the 300 calls that a server allows in 5 minutes


class LoginError(FetchError):
    def __init__(self) -> None:
        super().__init__(
            "This Mastodon server demands a login to read posts. "
            "Follow the tag or account on a server with public timelines."
        )


async def discover(client: Client, url: URL) -> Reading:
    found = PATH.fullmatch(url.path)
    assert found
    api = url.origin() / "api/v1"
    if found["tag"]:
        timeline = api / "timelines/tag" / found["tag"]
        title = f"#{found['tag']}@{url.host}"
    else:
        account = await _call(client, (api / "accounts/lookup").with_query(acct=found["user"]))
        if not string(account, "id").isalnum():
            raise FetchError("The server does not know this Mastodon account.")
        timeline = api / "accounts" / string(account, "id") / "statuses"
        timeline = timeline.with_query(exclude_reblogs="true")
        title = f"@{found['user']}" + ("" if "@" in found["user"] else f"@{url.host}")
    reading = await read(client, timeline, None)
    reading.title = title
    return reading


async def read(client: Client, timeline: URL, cursor: str | None) -> Reading:
    """The posts after `cursor`, oldest page first so that none is skipped; else the latest."""
    reading = Reading("mastodon", str(timeline), cursor=cursor, social=True, gapless=bool(cursor))
    statuses: dict[str, Any] = {}
    edge = {"min_id": cursor} if cursor else {}
    finished = False
    for _ in range(_MOST_PAGES if cursor else _FIRST_PAGES):
        try:
            page = await _page(client, timeline.update_query(limit=_PAGE, **edge))
        except FetchError as error:
            if not statuses:
                raise
            reading.error = error
            break
        # A short page is not the end: the server drops hidden posts after counting.
        if finished := page.keys() <= statuses.keys():
            break
        statuses |= page
        ids = sorted(statuses, key=lambda name: (len(name), name))
        reading.cursor = ids[-1]
        edge = {"min_id": ids[-1]} if cursor else {"max_id": ids[0]}
    entries = (_entry(status) for status in statuses.values() if not status.get("reblog"))
    reading.entries = [entry for entry in entries if entry.text]
    if cursor and not finished:
        reading.until = parse_date(string(statuses[reading.cursor or cursor], "created_at"))
    return reading


async def _page(client: Client, url: URL) -> dict[str, Any]:
    page = await _call(client, url)
    if not isinstance(page, list):
        raise FetchError("The server's reply is not a list of Mastodon posts.")
    return {string(status, "id"): status for status in page if string(status, "id").isalnum()}


async def _call(client: Client, url: URL) -> Any:
    try:
        return await client.json(url)
    except StatusError as error:
        if error.status in (401, 403, 422):
            raise LoginError from error
        raise


def _entry(status: dict[str, Any]) -> Entry:
    parts = (string(status, "spoiler_text"), html_text(string(status, "content")))
    url = web_url(string(status, "url") or string(status, "uri"))
    return Entry(
        parse_date(string(status, "created_at")),
        text="\n".join(filter(None, parts)),
        url=str(url) if url else None,
        guid=string(status, "uri") or string(status, "id"),
    )
