"""What an address says about which article it leads to."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

_PARTS = re.compile(
    r"(?:https?://)?(?:www\.)?([^/?#]*)([^?#]*)\??([^#]*)#?(.*)", re.IGNORECASE | re.DOTALL
)
_TRACKING = re.compile(
    r"""(?:amp;)? (?: (?:utm|at|ns|mc|pk|mtm|wt|hsa|itm|ga)[_.]\w+ | [a-z]*clid | [gw]braid
    | _ga | _gl | _hsenc | _hsmi | igshid | mkt_tok | cmp | cmpid | ocid | ncid | icid | ito | ico
    | smid | smtyp | partner | emc | xtor | xid | ftag | mod | taid | guccounter | maca | spm | trk
    | ref(?!=\d{3}) | ref_src | referrer | rss | amp | source | src | traffic_source | from | via
    | share | campaign | medium ) (?:=|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_LISTING = re.compile(
    r"(?:/(?:[a-z]{2}|index|home|default|news|latest|live|blog|updates|feed|rss|podcasts?|articles"
    r"|stories|posts|headlines|press|newsroom|today|briefs?)(?:\.\w+)?)*"
)
_ID_OR_SLUG = re.compile(
    r"[-_][^-_/]++[-_][^-_/]++[-_]|\d(?:\d{3}|(?:\.\w+)?$)|[/=](?=[a-zA-Z]*+\d)\w{8}", re.ASCII
)
_ID_PARAMETER = re.compile(
    r"(?<![^&])(?:p|[an]?id|(?:article|story|news|item|post)(?:[_-]?id)?)=[^&]+", re.IGNORECASE
)


class Reach(IntEnum):
    """How much sharing a link tells."""

    NONE = 0  # no link, or one to a home page or a listing
    VAGUE = 1  # `/storm` may be an article or a section
    EXACT = 2  # it has an id or a headline's slug


class Link(NamedTuple):
    page: str
    query: str
    anchor: str
    reach: Reach
    stem: str  # the part that all addresses of its article have


NO_LINK = Link("", "", "", Reach.NONE, "")


def parse_link(url: str | None) -> Link:
    """The address without its scheme, `www.`, tracking parameters and closing slash."""
    parts = _PARTS.match(url) if url else None
    if parts is None:
        return NO_LINK
    host, path, query, anchor = parts.groups()
    path = (unquote(path) if "%" in path else path).rstrip("/")
    if query:
        query = _without_tracking(query)
    if anchor:
        if anchor[0] in "/!":  # the route of a single-page site
            path, anchor = f"{path}#{anchor}", ""
        elif _TRACKING.match(anchor):
            anchor = ""
    page = host.lower() + path
    if _ID_OR_SLUG.search(path):  # the query may then be tracking of an unknown kind
        stem = "?".join([page, *_ID_PARAMETER.findall(query)]) if query else page
        return Link(page, query, anchor, Reach.EXACT, stem)
    if query:
        reach = Reach.EXACT if _ID_OR_SLUG.search(query) else Reach.VAGUE
    elif page.casefold() == "n/a":
        reach = Reach.NONE
    else:
        reach = Reach.NONE if _LISTING.fullmatch(path) else Reach.VAGUE
    return Link(page, query, anchor, reach, f"{page}?{query}")


@lru_cache(maxsize=256)
def _without_tracking(query: str) -> str:
    return "&".join(sorted(pair for pair in query.split("&") if pair and not _TRACKING.match(pair)))
