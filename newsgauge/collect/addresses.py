"""What people type to follow something, as a web address."""

import re

from yarl import URL

from ..errors import InputError
from .hosts import LONGEST_ADDRESS, is_reddit, is_this_computer, web_url

_FEDIVERSE = re.compile(r"(?:@?(?P<user>[\w.-]+)|#(?P<tag>\w+))@(?P<server>[\w.-]+(?::\d+)?)")
_BLUESKY = re.compile(r"@[\w-]+(?:\.[\w-]+)+|[\w-]+\.bsky\.social|did:\w+:[\w.:%-]+")
_BARE_HOST = re.compile(r"(?:localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+)?(?:[/?#].*)?")
_PASSWORD = re.compile(r":(?!//).*(?=@)")  # in an address that does not parse
_SOCIAL_FEED = re.compile(r"/(?:@[^/]+|users/[^/]+|tags/[^/]+)\.rss")
_REDDIT_LISTING = re.compile(r"/(?:r|u|user)/[\w+-]+(?:/(?:new|hot|top))?/?")


def parse_address(typed: str) -> URL:
    """The address of a feed, site, account or tag. Nothing is contacted."""
    url = web_url(_spelled_out(typed.strip()))
    if url is None or re.search(r"[\s\x00-\x1f]", url.host or ""):
        quoted = _PASSWORD.sub(":…", typed[:LONGEST_ADDRESS])[:100]
        raise InputError(
            f"{quoted!r} is not something to follow. Give an http or https address, "
            "@user@server or #tag@server for Mastodon, or @handle for Bluesky."
        )
    if url.host == "bsky.app" and not url.path.startswith("/profile/"):
        raise InputError(
            "Bluesky closes search and hashtags to anyone not logged in. "
            "Follow accounts instead, as @handle."
        )
    if is_reddit(url) and _REDDIT_LISTING.fullmatch(url.path):
        url = (url / ".rss").with_query(url.query)
    return url.with_fragment(None)


def _spelled_out(typed: str) -> str:
    typed = re.sub(r"^feed:(?://)?", "", typed)
    if found := _FEDIVERSE.fullmatch(typed):
        path = f"@{found['user']}" if found["user"] else f"tags/{found['tag']}"
        typed = f"{found['server']}/{path}"
    elif _BLUESKY.fullmatch(typed):
        typed = f"bsky.app/profile/{typed.removeprefix('@')}"
    if not _BARE_HOST.fullmatch(typed):
        return typed
    plain = web_url(f"http://{typed}")
    return str(plain) if plain and is_this_computer(plain) else f"https://{typed}"


def is_social(url: URL) -> bool:
    """Whether the address alone shows that these are posts and not news."""
    return url.host == "bsky.app" or is_reddit(url) or bool(_SOCIAL_FEED.fullmatch(url.path))


def short_name(url: URL) -> str:
    """A name for a source until its own is known. It leaves out any password or query."""
    return ((url.host or "").removeprefix("www.") + url.path.rstrip("/"))[:100]


def shown(address: str) -> str:
    """The address without its password."""
    return str(URL(address).with_user(None))
