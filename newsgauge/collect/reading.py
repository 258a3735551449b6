"""What one look at a feed, site or account gave."""

from dataclasses import dataclass, field
from datetime import datetime

from ..errors import FetchError
from ..store.articles import Entry


@dataclass
class Reading:
    kind: str  # feed, site, mastodon or bluesky
    url: str  # what to fetch next time
    entries: list[Entry] = field(default_factory=list)
    title: str = ""
    links: list[str] = field(default_factory=list)  # a site's articles, still to be fetched
    etag: str | None = None
    last_modified: str | None = None
    cursor: str | None = None
    social: bool = False
    gapless: bool = False  # it joins up with the reading before
    until: datetime | None = None  # set if newer posts are still to be read
    error: FetchError | None = None  # what cut it short
